/** Shows our pages in Electron's own windows, over a private scheme: no port is opened. */
import { app, BrowserWindow, dialog, nativeTheme, protocol } from 'electron'
import { join } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { OPEN_EXTENSIONS } from '../../core/formats/extensions.ts'
import { claimWindow, setUpWindow, reloadAfterCrash, startingBounds } from './electron-desktop.ts'
import { guardPages } from './electron-guard.ts'
import { gpuFlags } from './find-browser.ts'
import { retryingOnCrash, PAGE_FILES, PageCrashed, type PageHost } from './host.ts'
import { printInElectron } from './print-in-electron.ts'

const SCHEME = 'app'

/** Must be called before Electron is ready. */
export function electronHost(appFolder: string): PageHost {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true } },
  ])
  for (const flag of gpuFlags(false)) app.commandLine.appendSwitch(...(flag.slice(2).split('=') as [string, string?]))
  // Counting and tuning go on at full speed in a hidden window.
  app.commandLine.appendSwitch('disable-background-timer-throttling')
  guardPages(SCHEME)
  app.disableDomainBlockingFor3DAPIs()
  // The command decides when to quit, and with what status.
  app.on('window-all-closed', () => {})
  let window: BrowserWindow

  return {
    appFolder,
    printPdf: (page) => app.whenReady().then(() => retryingOnCrash(() => printInElectron(SCHEME, page))),
    claimWindow,
    async open(pages, windowSession) {
      await app.whenReady()
      protocol.handle(SCHEME, async (request) => pages.fetch(request))
      if (!windowSession) app.dock?.hide()
      window = new BrowserWindow({
        show: windowSession !== undefined,
        ...(windowSession && startingBounds(windowSession)),
        minWidth: 1100,
        minHeight: 640,
        backgroundColor: nativeTheme.shouldUseDarkColors ? '#191b20' : '#f7f8fa',
        webPreferences: {
          preload: join(appFolder, 'main', 'preload.cjs'),
          sandbox: true,
          contextIsolation: true,
          // Throttling also enables the Page Visibility API, which tells the window that it is hidden.
          backgroundThrottling: windowSession !== undefined,
          spellcheck: false,
        },
      })
      if (windowSession) setUpWindow(window, windowSession)
      const closed = new Promise<void>((resolve, reject) => {
        window.on('closed', () => resolve())
        window.webContents.on('render-process-gone', (_event, { reason }) => {
          if (windowSession) reloadAfterCrash(window, windowSession, reason).catch(reject)
          else reject(new PageCrashed(reason))
        })
      })
      // Loading fails only if the page crashes or is closed meanwhile, which `closed` reports.
      window.loadURL(`${SCHEME}://shadowbench/${PAGE_FILES[windowSession ? 'window' : 'job']}`).catch(() => {})
      const close = (): void => {
        protocol.unhandle(SCHEME)
        if (!window.isDestroyed()) window.destroy()
      }
      // Closing is deferred so that it never runs inside the `render-process-gone` handler.
      return { closed, close: () => setImmediate().then(close) }
    },
    async choose(what) {
      const { filePaths } = await dialog.showOpenDialog(window, {
        title: 'Open art, a model, engine settings or a preset',
        properties: what === 'folder' ? ['openDirectory'] : ['openFile', 'multiSelections'],
        filters:
          what === 'folder'
            ? []
            : [
                { name: 'Art, models, levels, settings and presets', extensions: OPEN_EXTENSIONS },
                { name: 'All files', extensions: ['*'] },
              ],
      })
      return filePaths
    },
    saveDialogs: {
      async file(defaultPath) {
        const properties = ['createDirectory' as const, 'showOverwriteConfirmation' as const]
        const { canceled, filePath } = await dialog.showSaveDialog(window, { defaultPath, properties })
        return canceled ? undefined : filePath
      },
      async folder(title) {
        const { filePaths } = await dialog.showOpenDialog(window, {
          title,
          message: title,
          buttonLabel: 'Save here',
          properties: ['openDirectory', 'createDirectory'],
        })
        return filePaths.at(0)
      },
      async mayReplace(folder, names) {
        const { response } = await dialog.showMessageBox(window, {
          type: 'warning',
          message: `Replace ${names.length === 1 ? 'a file' : `${names.length} files`} in ${folder}?`,
          detail: names.slice(0, 12).join('\n'),
          buttons: ['Cancel', 'Replace'],
          defaultId: 0,
          cancelId: 0,
        })
        return response === 1
      },
    },
  }
}
