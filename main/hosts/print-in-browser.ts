/** Prints a page to PDF over a browser's DevTools pipe. */

export type Call = <Reply>(method: string, params?: object, sessionId?: string) => Promise<Reply>

/** A page's own `@page` rule gives the paper and its margins. */
export const PDF_OPTIONS = { printBackground: true, preferCSSPageSize: true }

export async function printInBrowser(call: Call, targetId: string, page: string): Promise<Uint8Array> {
  const { sessionId } = await call<{ sessionId: string }>('Target.attachToTarget', { targetId, flatten: true })
  // A page's main frame has its target's id.
  await call('Page.setDocumentContent', { frameId: targetId, html: page }, sessionId)
  const expression = 'Promise.allSettled([...document.images].map((image) => image.decode())).then(() => {})'
  await call('Runtime.evaluate', { expression, awaitPromise: true }, sessionId)
  const { data } = await call<{ data: string }>('Page.printToPDF', PDF_OPTIONS, sessionId)
  return Buffer.from(data, 'base64')
}
