/** The one stream of server-sent events from the main process to the window. */
import type { WindowEvent } from '../../core/features/api/actions.ts'

export class WindowEvents {
  private readonly streams = new Set<ReadableStreamDefaultController<Uint8Array>>()
  /** From while no page was listening: each failure, and the latest of every other type. */
  private readonly waiting = new Map<string, WindowEvent>()

  send(event: WindowEvent): void {
    if (this.streams.size === 0) this.waiting.set(event.type === 'failure' ? event.message : event.type, event)
    for (const stream of this.streams) stream.enqueue(Buffer.from(`data: ${JSON.stringify(event)}\n\n`))
  }

  /** Electron does not say when a page stops reading, so its host must. */
  dropListeners(): void {
    this.streams.clear()
  }

  listen(): Response {
    let own: ReadableStreamDefaultController<Uint8Array>
    const body = new ReadableStream<Uint8Array>({
      start: (stream) => {
        this.streams.add((own = stream))
        // A comment, so that the headers leave at once.
        stream.enqueue(Buffer.from(':\n\n'))
        for (const event of this.waiting.values()) this.send(event)
        this.waiting.clear()
      },
      cancel: () => void this.streams.delete(own),
    })
    return new Response(body, { headers: { 'content-type': 'text/event-stream', 'cache-control': 'no-store' } })
  }
}
