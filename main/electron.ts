/** The app's entry point. It opens the window, or runs a command if it is given one. */
import { app } from 'electron'
import { constants } from 'node:os'
import { join } from 'node:path'
import { runCommandLine } from './cli/program.ts'
import { electronHost } from './hosts/electron.ts'
import { shutDown, shutDownOnSignals } from './shutdown.ts'

/** Switches that Chromium and Node act on themselves. */
const RUNTIME_SWITCH = /^--(no-sandbox|inspect|remote-debugging|user-data-dir|disable-|enable-|use-|ozone-|force[-_])/

const QUIT_GRACE_MS = 2000

function exit(status: number): void {
  // Otherwise the lock's socket is left in the temporary folder.
  app.releaseSingleInstanceLock()
  app.exit(status)
}

// Before it is ready, Electron would replace these signal handlers with its own, which exit with 0.
void app.whenReady().then(() => shutDownOnSignals(exit))

// Quitting closes the window, which ends `open` normally. Any other command is cut short, so it must not exit with 0.
app.on('will-quit', (event) => {
  event.preventDefault()
  setTimeout(() => void shutDown(128 + constants.signals.SIGTERM, exit), QUIT_GRACE_MS)
})

const args = process.argv.slice(1).filter((arg) => !RUNTIME_SWITCH.test(arg))
// Unpackaged, the first argument is the app's own folder.
const given = process.defaultApp ? args.slice(1) : args
void runCommandLine(given, electronHost(join(__dirname, '..')), { opensByDefault: true }).then((status) =>
  shutDown(status, exit),
)
