import { BrowserWindow, session } from 'electron'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { PageCrashed, PDF_OPTIONS } from './host.ts'

/** Prints with scripts off, in a separate session whose scheme serves nothing but the page. */
export async function printInElectron(scheme: string, page: string): Promise<Uint8Array> {
  const own = session.fromPartition(`print-${randomUUID()}`)
  own.protocol.handle(scheme, () => new Response(page, { headers: { 'content-type': 'text/html; charset=utf-8' } }))
  const window = new BrowserWindow({ show: false, webPreferences: { session: own, sandbox: true, javascript: false } })
  const died = once(window.webContents, 'render-process-gone').then(([, { reason }]) =>
    Promise.reject(new PageCrashed(reason as string)),
  )
  try {
    return await Promise.race([
      died,
      window.loadURL(`${scheme}://report/`).then(() => window.webContents.printToPDF(PDF_OPTIONS)),
    ])
  } finally {
    window.destroy()
    own.protocol.unhandle(scheme)
  }
}
