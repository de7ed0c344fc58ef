/** The routes that the window and job pages share: static files, and the typed arrays of an opened project. */
import { Hono, type MiddlewareHandler } from 'hono'
import { HTTPException } from 'hono/http-exception'
import { secureHeaders } from 'hono/secure-headers'
import { serveStatic } from 'hono/serve-static'
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { MessageChannel } from 'node:worker_threads'
import { bytesOf, type PackedBuffers } from '../../core/base/packed-buffers.ts'
import { failureOf, PIECE_BYTES, type ProjectMessage } from '../../core/features/api/messages.ts'

/**
 * Frees a buffer at once by transferring it to a closed port. It may be hundreds of MiB, and an idle process collects
 * no garbage.
 */
function free(buffer: ArrayBuffer): void {
  const { port1 } = new MessageChannel()
  port1.close()
  port1.postMessage(null, [buffer])
}

/** Holds a project's arrays until its page has fetched them, or until two newer projects have been published. */
export class ArrayStore {
  private readonly packedProjects = new Map<number, PackedBuffers & { owned?: ArrayBuffer }>()
  private nextId = 0

  /** `owned` is memory that nothing else needs once the page has the arrays. */
  publish(packed: PackedBuffers, owned?: ArrayBuffer): ProjectMessage {
    const id = this.nextId++
    this.packedProjects.set(id, { ...packed, owned })
    this.drop(id - 2)
    return { id, text: packed.text, byteLength: packed.byteLength }
  }

  /** Pieces must be taken in order, since taking the last one drops the project. */
  take(id: number, piece: number): Uint8Array<ArrayBuffer> | undefined {
    const packed = this.packedProjects.get(id)
    const bytes = packed && bytesOf(packed, piece * PIECE_BYTES, PIECE_BYTES)
    if (packed && (piece + 1) * PIECE_BYTES >= packed.byteLength) this.drop(id)
    return bytes
  }

  private drop(id: number): void {
    const owned = this.packedProjects.get(id)?.owned
    if (owned) free(owned)
    this.packedProjects.delete(id)
  }
}

export function pageHeaders(): MiddlewareHandler {
  return secureHeaders({
    // With no referrer at all, some browsers post with the origin "null", which is refused.
    referrerPolicy: 'same-origin',
    // Isolation also gives `performance.now` steps of 5 µs in place of 100.
    crossOriginEmbedderPolicy: true,
    strictTransportSecurity: false,
    contentSecurityPolicy: {
      defaultSrc: ["'self'"],
      // regl compiles its draw commands to JavaScript.
      scriptSrc: ["'self'", "'unsafe-eval'"],
      imgSrc: ["'self'", 'data:'],
      fontSrc: ["'self'", 'data:'],
      objectSrc: ["'none'"],
      baseUri: ["'none'"],
      formAction: ["'none'"],
    },
  })
}

/** Reads each file whole. To stream one from the asar archive, Electron makes a temporary copy and leaves it behind. */
export function pageFiles(root: string, index: string): MiddlewareHandler {
  return serveStatic({
    root,
    join,
    rewriteRequestPath: (path) => (path === '/' ? index : path),
    getContent: (path) => readFile(path).catch(() => null),
  })
}

export function pageApp(appFolder: string, shelf: ArrayStore, routes: Hono): Hono {
  return new Hono()
    .use(pageHeaders())
    .route('/api', routes)
    .get('/api/arrays/:id{\\d+}/:piece{\\d+}', (c) => {
      const bytes = shelf.take(Number(c.req.param('id')), Number(c.req.param('piece')))
      return bytes ? c.body(bytes) : c.notFound()
    })
    .get('*', pageFiles(join(appFolder, 'renderer'), 'index.html'))
    .onError((error, c) => c.json(failureOf(error), error instanceof HTTPException ? error.status : 422))
}
