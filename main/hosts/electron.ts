/** Shows our pages in Electron's own windows, over a private scheme: no port is opened. */
import { app, BrowserWindow, dialog, nativeTheme, protocol } from 'electron'
import { join } from 'node:path'
import { HostError } from '../../core/errors.ts'
import { OPEN_EXTENSIONS } from '../../core/formats/extensions.ts'
import { claimWindow, furnish, reviver, startingBounds } from './electron-desktop.ts'
import { guardPages } from './electron-guard.ts'
import { gpuFlags } from './find-browser.ts'
import { PAGE_FILES, type PageHost } from './host.ts'
import { printInElectron } from './print-in-electron.ts'

const SCHEME = 'app'

/** Must be called before Electron is ready. */
export function electronHost(appFolder: string): PageHost {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true } },
  ])
  for (const flag of gpuFlags(false)) app.commandLine.appendSwitch(...(flag.slice(2).split('=') as [string, string?]))
  guardPages(SCHEME)
  app.disableDomainBlockingFor3DAPIs()
  // The command decides when to quit, and with what status.
  app.on('window-all-closed', () => {})
  let window: BrowserWindow

  return {
    appFolder,
    printPdf: (page) => app.whenReady().then(() => printInElectron(SCHEME, page)),
    claimWindow,
    async open(pages, page, desk) {
      await app.whenReady()
      protocol.handle(SCHEME, async (request) => pages.fetch(request))
      if (page === 'job') app.dock?.hide()
      window = new BrowserWindow({
        show: page === 'window',
        ...(desk && startingBounds(desk)),
        minWidth: 1100,
        minHeight: 640,
        backgroundColor: nativeTheme.shouldUseDarkColors ? '#191b20' : '#f7f8fa',
        webPreferences: {
          preload: join(appFolder, 'main', 'preload.cjs'),
          sandbox: true,
          contextIsolation: true,
          backgroundThrottling: false,
          spellcheck: false,
        },
      })
      if (desk) furnish(window, desk)
      const revive = desk && reviver(window, desk)
      const closed = new Promise<void>((resolve, reject) => {
        window.on('closed', () => resolve())
        window.webContents.on('render-process-gone', (_event, { reason }) => {
          if (!revive?.()) reject(new HostError(`the page that draws stopped (${reason})`))
        })
      })
      await window.loadURL(`${SCHEME}://shadowbench/${PAGE_FILES[page]}`)
      return { closed, close: () => Promise.resolve(window.isDestroyed() ? undefined : window.destroy()) }
    },
    async choose(what) {
      const { filePaths } = await dialog.showOpenDialog(window, {
        title: 'Open art, a model, engine settings or a preset',
        properties: what === 'folder' ? ['openDirectory'] : ['openFile', 'multiSelections'],
        filters:
          what === 'folder'
            ? []
            : [
                { name: 'Art, models, settings and presets', extensions: OPEN_EXTENSIONS },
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
