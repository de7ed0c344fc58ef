/** The app's entry point. It opens the window, or runs a command if it is given one. */
import { app } from 'electron'
import { join } from 'node:path'
import { runCommandLine } from './cli/program.ts'
import { electronHost } from './hosts/electron.ts'

/** Switches that Chromium and Node act on themselves. */
const RUNTIME_SWITCH = /^--(no-sandbox|inspect|remote-debugging|user-data-dir|disable-|enable-|use-|ozone-|force[-_])/

const args = process.argv.slice(1).filter((arg) => !RUNTIME_SWITCH.test(arg))
// Unpackaged, the first argument is the app's own folder.
const given = process.defaultApp ? args.slice(1) : args
void runCommandLine(given, electronHost(join(__dirname, '..')), { opensByDefault: true }).then((status) =>
  app.exit(status),
)
