import { BrowserWindow, session } from 'electron'
import { randomUUID } from 'node:crypto'
import { PDF_OPTIONS } from './print-in-browser.ts'

/** In a session of its own, where the scheme serves nothing but the page, and with scripts off. */
export async function printInElectron(scheme: string, page: string): Promise<Uint8Array> {
  const own = session.fromPartition(`print-${randomUUID()}`)
  own.protocol.handle(scheme, () => new Response(page, { headers: { 'content-type': 'text/html; charset=utf-8' } }))
  const window = new BrowserWindow({ show: false, webPreferences: { session: own, sandbox: true, javascript: false } })
  try {
    await window.loadURL(`${scheme}://report/`)
    return await window.webContents.printToPDF(PDF_OPTIONS)
  } finally {
    window.destroy()
    own.protocol.unhandle(scheme)
  }
}
