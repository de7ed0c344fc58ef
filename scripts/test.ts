/** `npm test [-- VITEST OPTIONS]`: gets a browser, builds and packages the app, then runs the tests. */
import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import which from 'which'
import { bundle, ROOT } from './bundle.ts'
import { packageApp } from './packager.ts'
import { findElectron, installFromDebian, useBrowser } from './runtimes.ts'

const needsDisplay = process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY

/** Run as Node, it needs its libraries but no display. */
function loads(electron: string): boolean {
  return spawnSync(electron, ['-e', '0'], { env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' } }).status === 0
}

function whyNoWindows(): string | null {
  const electron = findElectron()
  if (!electron) return "Electron's binary could not be had"
  if (!loads(electron) && !(installFromDebian(['libgtk-3-0']) && loads(electron)))
    return 'Electron lacks a system library'
  const hasDisplay = !needsDisplay || which.sync('xvfb-run', { nothrow: true }) || installFromDebian(['xvfb', 'xauth'])
  return hasDisplay ? null : 'there is no display and no xvfb-run'
}

// The headless shell draws the same and starts sooner. The tests of faults keep the whole browser, which users have.
const shell = process.env.SHADOWBENCH_BROWSER ? null : which.sync('chromium-headless-shell', { nothrow: true })
await useBrowser()
process.env.SHADOWBENCH_WHOLE_BROWSER = process.env.SHADOWBENCH_BROWSER
if (shell) process.env.SHADOWBENCH_BROWSER = shell

await bundle()
const lacking = whyNoWindows()
if (lacking && process.env.SHADOWBENCH_REQUIRE_ELECTRON)
  throw new Error(`the packaged app cannot be tested: ${lacking}`)
if (lacking) console.warn(`The tests of the packaged app are skipped: ${lacking}.`)
else process.env.SHADOWBENCH_APP = await packageApp()

const vitest = [process.execPath, join(ROOT, 'node_modules/vitest/vitest.mjs'), 'run', ...process.argv.slice(2)]
const [program, ...args] =
  !lacking && needsDisplay ? ['xvfb-run', '-a', '-s', '-screen 0 1920x1200x24', ...vitest] : vitest
process.exitCode = spawnSync(program, args, { cwd: ROOT, stdio: 'inherit' }).status ?? 1
