/**
 * The routes with which our own page measures a phone: it uploads a project, starts the LAN server, and long-polls for
 * the state.
 */
import { zValidator } from '@hono/zod-validator'
import { Hono, type Context } from 'hono'
import { EventEmitter, once } from 'node:events'
import { setTimeout } from 'node:timers/promises'
import { promisify } from 'node:util'
import { gzip } from 'node:zlib'
import { z } from 'zod'
import { offerSchema, type PhoneNews, type PhoneOffer, type PhoneState } from '../../core/features/phone/messages.ts'
import { chooseAddress, chooseHostname, lanAddresses } from './address.ts'
import { servePhone, type PhoneServer } from './server.ts'

export interface PhoneOptions {
  /** By default SHADOWBENCH_PHONE_ADDRESS, or else this machine's on its Wi-Fi or LAN. */
  address?: string
  /** By default SHADOWBENCH_PHONE_HOSTNAME, or else the address. */
  hostname?: string
  onState?: (state: PhoneState) => void
  /** Ends a measurement whose page has gone. */
  signal?: AbortSignal
}

/** Browsers give up on a request that is never answered. */
const MAX_WAIT_MS = 30_000

interface PhoneMeasurement {
  id: number
  offer: PhoneOffer
  pieces: Uint8Array[]
  server?: Promise<PhoneServer>
  news?: PhoneNews
  failure?: unknown
}

const openSchema = z.object({ address: z.string().optional() })

/** One measurement at a time: a new one ends the last. Nothing listens until `open`. */
export function phoneRoutes(appFolder: string, options: PhoneOptions = {}): Hono {
  const changes = new EventEmitter().setMaxListeners(0)
  let current: PhoneMeasurement | null = null
  let nextId = 0

  function measurementOf(c: Context): PhoneMeasurement {
    if (current?.id !== Number(c.req.param('id'))) throw new Error('This measurement has ended.')
    return current
  }

  function end(): void {
    current?.server?.then((server) => server.cancel()).catch(() => {})
    current = null
    changes.emit('change')
  }

  async function open(measurement: PhoneMeasurement, address: string | undefined): Promise<PhoneServer> {
    const tell = (state: PhoneState, report?: PhoneNews['report']): void => {
      measurement.news = { version: (measurement.news?.version ?? 0) + 1, state, report }
      options.onState?.(state)
      changes.emit('change')
    }
    const { offer, pieces } = measurement
    const server = await servePhone({
      appFolder,
      address: chooseAddress(address ?? options.address),
      hostname: chooseHostname(options.hostname),
      offer,
      pieces,
      onState: tell,
    })
    server.report.then(
      (report) => tell({ ...measurement.news!.state, stage: 'fitting', fraction: 1 }, report),
      (error: unknown) => {
        measurement.failure = error
        changes.emit('change')
      },
    )
    return server
  }

  options.signal?.addEventListener('abort', end)
  return new Hono()
    .get('/addresses', (c) => c.json(lanAddresses()))
    .post('/offer', zValidator('json', offerSchema), (c) => {
      end()
      current = { id: nextId++, offer: c.req.valid('json'), pieces: [] }
      return c.json(current.id)
    })
    .post('/:id/piece', async (c) => {
      // Most of an atlas is empty, and Wi-Fi is slow.
      measurementOf(c).pieces.push(await promisify(gzip)(await c.req.arrayBuffer(), { level: 1 }))
      return c.json(null)
    })
    .post('/:id/open', zValidator('json', openSchema), async (c) => {
      const measurement = measurementOf(c)
      await (measurement.server ??= open(measurement, c.req.valid('json').address))
      return c.json(measurement.news)
    })
    .get('/:id/news/:seen', async (c) => {
      const { news, failure } = measurementOf(c)
      if (!failure && news?.version === Number(c.req.param('seen'))) {
        await Promise.race([once(changes, 'change'), setTimeout(MAX_WAIT_MS, null, { ref: false })])
      }
      const measurement = measurementOf(c)
      if (measurement.failure) throw measurement.failure
      return c.json(measurement.news)
    })
    .post('/:id/end', (c) => {
      if (current?.id === Number(c.req.param('id'))) end()
      return c.json(null)
    })
}
