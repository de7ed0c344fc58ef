/** `npm start [-- COMMAND…]`: builds, then opens the app or runs a command where it was typed. */
import { spawnSync } from 'node:child_process'
import { bundle, COMMAND, ROOT } from './bundle.ts'
import { findElectron, ROOT_FLAGS, useBrowser } from './runtimes.ts'

const args = process.argv.slice(2)
const run = (program: string, ...first: string[]): number =>
  spawnSync(program, [...first, ...args], { cwd: process.env.INIT_CWD, stdio: 'inherit' }).status ?? 1

await bundle()
const [name = 'open'] = args
const electron = name === 'open' ? findElectron() : null
if (name === 'open' && !electron) console.error("Electron's binary could not be had, so the window opens in a browser.")
const drawsNothing = ['inspect', 'gpus', 'help', '--help', '-h', '--version', '-V'].some((word) => args.includes(word))
if (!electron && !drawsNothing) await useBrowser()
process.exitCode = electron
  ? run(electron, ROOT, ...ROOT_FLAGS)
  : run(process.execPath, COMMAND, ...(args.length > 0 ? [] : ['open']))
