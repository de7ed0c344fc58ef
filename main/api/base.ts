/** What every page is served: the interface's files, and the pixels of the art that was opened. */
import { serveStatic } from '@hono/node-server/serve-static'
import { Hono } from 'hono'
import { HTTPException } from 'hono/http-exception'
import { secureHeaders } from 'hono/secure-headers'
import { join } from 'node:path'
import { failureOf, PIECE_BYTES, type OpenedProject, type ProjectMessage } from '../../core/api/messages.ts'
import type { Atlas } from '../../core/scene/atlas.ts'

/** Holds the pixels of the last project or two until their page has fetched them. */
export class ArtShelf {
  private readonly atlases = new Map<number, Atlas | null>()
  private nextId = 0

  publish({ art, ...rest }: OpenedProject): ProjectMessage {
    const id = this.nextId++
    this.atlases.set(id, art).delete(id - 2)
    const pages = art?.pages.map(({ image: { width, height }, ...page }) => ({ ...page, width, height }))
    return { ...rest, id, art: art && { ...art, pages: pages! } }
  }

  piece(id: number, page: number, piece: number): Uint8Array | undefined {
    return this.atlases.get(id)?.pages[page]?.image.data.subarray(piece * PIECE_BYTES, (piece + 1) * PIECE_BYTES)
  }
}

export function pageApp(appFolder: string, shelf: ArtShelf, routes: Hono): Hono {
  const headers = secureHeaders({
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
  return new Hono()
    .use(headers)
    .route('/api', routes)
    .get('/api/art/:id/:page/:piece', (c) => {
      const { id, page, piece } = c.req.param()
      const bytes = shelf.piece(Number(id), Number(page), Number(piece))
      return bytes ? c.body(bytes as Uint8Array<ArrayBuffer>) : c.notFound()
    })
    .get('*', serveStatic({ root: join(appFolder, 'renderer') }))
    .onError((error, c) => c.json(failureOf(error), error instanceof HTTPException ? error.status : 422))
}
