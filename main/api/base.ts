/** What every page is served: the interface's files, and the pixels and vertices of what was opened. */
import { serveStatic } from '@hono/node-server/serve-static'
import { Hono, type MiddlewareHandler } from 'hono'
import { HTTPException } from 'hono/http-exception'
import { secureHeaders } from 'hono/secure-headers'
import { join } from 'node:path'
import { failureOf, PIECE_BYTES, type ProjectMessage } from '../../core/api/messages.ts'
import { bytesOf, type Parcel } from '../../core/api/parcel.ts'

/** Holds a project's arrays until its page has fetched them, or has asked for two more. */
export class Shelf {
  private readonly parcels = new Map<number, Parcel>()
  private nextId = 0

  publish(parcel: Parcel): ProjectMessage {
    const id = this.nextId++
    this.parcels.set(id, parcel).delete(id - 2)
    return { id, text: parcel.text, byteLength: parcel.byteLength }
  }

  /** Pieces are taken in order. */
  take(id: number, piece: number): Uint8Array<ArrayBuffer> | undefined {
    const parcel = this.parcels.get(id)
    if (parcel && (piece + 1) * PIECE_BYTES >= parcel.byteLength) this.parcels.delete(id)
    return parcel && bytesOf(parcel, piece * PIECE_BYTES, PIECE_BYTES)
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

export function pageApp(appFolder: string, shelf: Shelf, routes: Hono): Hono {
  return new Hono()
    .use(pageHeaders())
    .route('/api', routes)
    .get('/api/arrays/:id{\\d+}/:piece{\\d+}', (c) => {
      const bytes = shelf.take(Number(c.req.param('id')), Number(c.req.param('piece')))
      return bytes ? c.body(bytes) : c.notFound()
    })
    .get('*', serveStatic({ root: join(appFolder, 'renderer') }))
    .onError((error, c) => c.json(failureOf(error), error instanceof HTTPException ? error.status : 422))
}
