import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { createInterface } from 'node:readline'
import { chromium, type Page } from 'playwright'
import { findBrowser, SOFTWARE_FLAGS } from '../../main/hosts/find-browser.ts'

export const command = join(resolve(process.env.SHADOWBENCH_DIST ?? 'dist'), 'main', 'shadowbench.cjs')

/** Serves the built window on loopback. */
export async function serveWindow(inputs: string[] = [], env = {}, program = command) {
  // Or one test's window would open on another's last state.
  const data = mkdtempSync(join(tmpdir(), 'shadowbench-data-'))
  const server = spawn(process.execPath, [program, 'open', '--print-url', ...inputs], {
    env: { ...process.env, SHADOWBENCH_DATA: data, ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const exited = once(server, 'exit').then(() => rmSync(data, { recursive: true, force: true }))
  const [url] = (await once(createInterface(server.stdout), 'line')) as [string]
  return { url, stop: () => (server.kill(), exited) }
}

export const launchBrowser = () => chromium.launch({ executablePath: findBrowser(), args: SOFTWARE_FLAGS })

interface Opening {
  env?: object
  program?: string
  beforeLoad?: (page: Page) => unknown
}

export async function openInBrowser(inputs: string[] = [], options = {}, { env, program, beforeLoad }: Opening = {}) {
  const { url, stop } = await serveWindow(inputs, env, program)
  const browser = await launchBrowser()
  const page = await browser.newPage({ viewport: { width: 1600, height: 1000 }, ...options })
  await beforeLoad?.(page)
  await page.goto(url)
  return { page, close: () => browser.close().finally(stop) }
}
