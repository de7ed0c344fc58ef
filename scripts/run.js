/** Runs `scripts/NAME.ts`, first installing the dependencies if this clone lacks them. Plain JavaScript, as it runs before they exist. */
import { execSync } from 'node:child_process'
import { statSync } from 'node:fs'
import { fileURLToPath } from 'node:url'

const root = fileURLToPath(new URL('..', import.meta.url))

/** @type {(path: string) => number} */
const changedAt = (path) => statSync(root + path, { throwIfNoEntry: false })?.mtimeMs ?? 0

// npm writes the lock file a moment after its own copy.
const SLACK_MS = 10_000
const isStale = changedAt('node_modules/.package-lock.json') + SLACK_MS < changedAt('package-lock.json')
// `prepare` is itself the end of an install.
if (isStale && process.env.npm_lifecycle_event !== 'prepare') {
  // To standard error, since standard output may be a command's JSON.
  execSync('npm ci --include=dev --loglevel=error', { cwd: root, stdio: ['ignore', 2, 2] })
}

const [name] = process.argv.splice(2, 1)
const { runnerImport } = await import('vite')
await runnerImport(`${root}scripts/${name}.ts`, { root })
