/** The one stream of server-sent events from the main process to the window. */
import type { WindowEvent } from '../../core/features/api/actions.ts'

export class WindowEvents {
  private readonly streams = new Set<ReadableStreamDefaultController<Uint8Array>>()
  /** Events sent while no page was listening: every distinct failure, and the latest event of each other type. */
  private readonly waiting = new Map<string, WindowEvent>()

  send(event: WindowEvent): void {
    if (this.streams.size === 0) this.waiting.set(event.type === 'failure' ? event.message : event.type, event)
    for (const stream of this.streams) stream.enqueue(Buffer.from(`data: ${JSON.stringify(event)}\n\n`))
  }

  /** Electron does not cancel the stream when a page stops reading, so this must be called when a page crashes. */
  dropListeners(): void {
    this.streams.clear()
  }

  listen(): Response {
    let own: ReadableStreamDefaultController<Uint8Array>
    const body = new ReadableStream<Uint8Array>({
      start: (stream) => {
        this.streams.add((own = stream))
        // An empty SSE comment, so that the headers are sent at once.
        stream.enqueue(Buffer.from(':\n\n'))
        for (const event of this.waiting.values()) this.send(event)
        this.waiting.clear()
      },
      cancel: () => void this.streams.delete(own),
    })
    return new Response(body, { headers: { 'content-type': 'text/event-stream', 'cache-control': 'no-store' } })
  }
}
