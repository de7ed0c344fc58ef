/** The app's entry point. It opens the window, or runs a command if it is given one. */
import { app } from 'electron'
import { constants } from 'node:os'
import { join } from 'node:path'
import { runCommandLine } from './cli/program.ts'
import { electronHost } from './hosts/electron.ts'
import { leave, leaveOnSignals } from './leaving.ts'

/** Switches that Chromium and Node act on themselves. */
const RUNTIME_SWITCH = /^--(no-sandbox|inspect|remote-debugging|user-data-dir|disable-|enable-|use-|ozone-|force[-_])/

const QUIT_GRACE_MS = 2000

function exit(status: number): void {
  // Or its socket stays in the temporary folder.
  app.releaseSingleInstanceLock()
  app.exit(status)
}

// Until then Electron would put its own handlers over these, which exit with 0.
void app.whenReady().then(() => leaveOnSignals(exit))

// A quit closes the window, which ends its command. Any other command is cut short, and must not seem to be done.
app.on('will-quit', (event) => {
  event.preventDefault()
  setTimeout(() => void leave(128 + constants.signals.SIGTERM, exit), QUIT_GRACE_MS)
})

const args = process.argv.slice(1).filter((arg) => !RUNTIME_SWITCH.test(arg))
// Unpackaged, the first argument is the app's own folder.
const given = process.defaultApp ? args.slice(1) : args
void runCommandLine(given, electronHost(join(__dirname, '..')), { opensByDefault: true }).then((status) =>
  leave(status, exit),
)
