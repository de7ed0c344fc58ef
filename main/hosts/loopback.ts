/** Serves an app on one address, and only to whoever knows its secret link. */
import { serve } from '@hono/node-server'
import { Hono } from 'hono'
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import type { Server } from 'node:http'
import type { AddressInfo } from 'node:net'

export interface Served {
  url: string
  close(): void
}

export function serveOnLoopback(app: Hono): Promise<Served> {
  return serveBehindToken(app, '127.0.0.1')
}

export async function serveBehindToken(app: Hono, address: string, hostname = address): Promise<Served> {
  const token = randomBytes(24).toString('base64url')
  let host = ''
  const guarded = new Hono()
    .use(async (c, next) => {
      // Another site can point its own name at this port, or post to it from the user's browser.
      const origin = c.req.header('origin') ?? `http://${host}`
      if (c.req.header('host') !== host || origin !== `http://${host}`) return c.text('Forbidden', 403)
      return next()
    })
    .mount(`/${token}`, app.fetch)
  const server = serve({ fetch: guarded.fetch, hostname: address, port: 0 }) as Server
  await once(server, 'listening')
  host = `${hostname}:${(server.address() as AddressInfo).port}`
  return {
    url: `http://${host}/${token}/`,
    close() {
      server.close()
      server.closeAllConnections()
    },
  }
}
