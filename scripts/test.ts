/** `npm test [-- VITEST OPTIONS]`: gets a browser, builds and packages the app, then runs the tests. */
import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import which from 'which'
import { bundle, ROOT } from './bundle.ts'
import { packageApp } from './packager.ts'
import { findElectron, installFromDebian, useBrowser } from './runtimes.ts'

const needsDisplay = process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY

function canOpenWindows(): boolean {
  return (
    !needsDisplay ||
    which.sync('xvfb-run', { nothrow: true }) !== null ||
    installFromDebian(['xvfb', 'xauth', 'libgtk-3-0'])
  )
}

await useBrowser()
await bundle()
const lacking = !findElectron()
  ? "Electron's binary could not be had"
  : canOpenWindows()
    ? null
    : 'there is no display and no xvfb-run'
if (lacking && process.env.SHADOWBENCH_REQUIRE_ELECTRON)
  throw new Error(`the packaged app cannot be tested: ${lacking}`)
if (lacking) console.warn(`The tests of the packaged app are skipped: ${lacking}.`)
else process.env.SHADOWBENCH_APP = await packageApp()

const vitest = [process.execPath, join(ROOT, 'node_modules/vitest/vitest.mjs'), 'run', ...process.argv.slice(2)]
const [program, ...args] =
  !lacking && needsDisplay ? ['xvfb-run', '-a', '-s', '-screen 0 1920x1200x24', ...vitest] : vitest
process.exitCode = spawnSync(program, args, { cwd: ROOT, stdio: 'inherit' }).status ?? 1
