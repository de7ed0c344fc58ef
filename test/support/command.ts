import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { text } from 'node:stream/consumers'
import { command } from './app.ts'

export async function execute(program: string, args: string[], options: { cwd?: string; env?: object } = {}) {
  const child = spawn(program, args, {
    cwd: options.cwd,
    env: { ...process.env, ...options.env },
    stdio: ['ignore', 'pipe', 'pipe'],
  })
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')])
  return { stdout, stderr, status: status as number, json: () => JSON.parse(stdout) }
}

/** Runs the built command line. */
export function shadowbench(args: string[], options = {}) {
  return execute(process.execPath, [command, ...args], options)
}

export function settings(patch: Record<string, unknown>) {
  return Object.entries(patch).flatMap(([path, value]) => [
    '--set',
    `${path}=${typeof value === 'string' ? value : JSON.stringify(value)}`,
  ])
}
