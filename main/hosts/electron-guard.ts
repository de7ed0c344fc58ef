/** Electron's security checklist, applied to every page that the app will ever make. */
import { app } from 'electron'

/** For copying a chart or a preset. Reading the clipboard is not allowed. */
const PERMITTED = ['clipboard-sanitized-write']

/** Must be called before Electron is ready. Pages may load only from `scheme`. */
export function guardPages(scheme: string): void {
  // Chromium would look for a proxy and resolve names by itself. A phone's run is served by Node, which needs neither.
  app.commandLine.appendSwitch('no-proxy-server')
  app.commandLine.appendSwitch('host-resolver-rules', 'MAP * ~NOTFOUND')
  const local = [scheme, 'data', 'blob'].map((name) => `${name}:`)
  app.on('session-created', (session) => {
    session.setPermissionRequestHandler((_contents, permission, answer) => answer(PERMITTED.includes(permission)))
    session.setPermissionCheckHandler((_contents, permission) => PERMITTED.includes(permission))
    session.webRequest.onBeforeRequest(({ url }, answer) =>
      answer({ cancel: !local.some((start) => url.startsWith(start)) }),
    )
    // Otherwise Chromium downloads a dictionary, even for pages that check no spelling.
    session.setSpellCheckerLanguages([])
  })
  app.on('web-contents-created', (_event, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }))
    contents.on('will-navigate', (event) => event.preventDefault())
    contents.on('will-attach-webview', (event) => event.preventDefault())
  })
}
