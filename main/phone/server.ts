/** Serves one measurement to a phone, until it has answered, the time is up, or it is cancelled. */
import type { HttpBindings } from '@hono/node-server'
import { zValidator } from '@hono/zod-validator'
import { Hono, type Context } from 'hono'
import { bodyLimit } from 'hono/body-limit'
import { join } from 'node:path'
import { encode } from 'uqr'
import { HostError } from '../../core/base/errors.ts'
import { MIB } from '../../core/base/units.ts'
import type { ProjectMessage } from '../../core/features/api/messages.ts'
import { benchmarksOf } from '../../core/features/calibrate/benchmarks.ts'
import {
  failureSchema,
  progressSchema,
  QUIET_BORDER,
  reportSchema,
  BENCHMARK_SIDES,
  type PhoneOffer,
  type PhoneReport,
  type PhoneState,
  type Timing,
} from '../../core/features/phone/messages.ts'
import { pageFiles, pageHeaders } from '../api/page-app.ts'
import { serveBehindToken } from '../hosts/loopback.ts'

export const TIME_TO_START_MS = 5 * 60_000
export const TIME_TO_FINISH_MS = 10 * 60_000
export const MAX_BODY_BYTES = MIB

export interface PhoneRequest {
  appFolder: string
  /** The one address that is bound. */
  address: string
  /** The host name to put in the link in place of the address. */
  hostname?: string
  offer: PhoneOffer
  /** The project's bytes, each piece gzipped. */
  pieces: Uint8Array[]
  onState(state: PhoneState): void
}

export interface PhoneServer {
  /** By the time that it settles, the port is closed. */
  report: Promise<PhoneReport>
  cancel(): void
}

function matchesIds(ids: string[], timings: Timing[]): boolean {
  return timings.length === ids.length && timings.every(({ id }, i) => id === ids[i])
}

export async function servePhone(request: PhoneRequest): Promise<PhoneServer> {
  const { offer, pieces } = request
  const benchmarkIds = benchmarksOf(BENCHMARK_SIDES[0]).map(({ name }) => name)
  const askedReport = reportSchema.refine(
    ({ benchmarks, cases }) => matchesIds(benchmarkIds, benchmarks) && matchesIds(offer.caseIds, cases),
    'expected the frames that were asked for',
  )

  let settle!: (outcome: PhoneReport | Error) => void
  const outcome = new Promise<PhoneReport | Error>((resolve) => (settle = resolve))
  let answered = false
  let state: PhoneState
  let expiry: NodeJS.Timeout | undefined

  function update(change: Partial<PhoneState>): void {
    state = { ...state, ...change }
    request.onState(state)
  }

  function expireIn(limitMs: number, cause: string): number {
    clearTimeout(expiry)
    const error = new HostError(`${cause} within ${limitMs / 60_000} minutes, so the address has expired`)
    expiry = setTimeout(() => settle(error), limitMs)
    return Date.now() + limitMs
  }

  /** Accepts only the first answer. The server stops once the phone has received the response. */
  function answer(c: Context, value: PhoneReport | Error): Response {
    if (answered) return c.text('Gone', 410)
    answered = true
    ;(c.env as HttpBindings).outgoing.once('close', () => settle(value))
    return c.json(null)
  }

  const app = new Hono()
    .use(pageHeaders(), bodyLimit({ maxSize: MAX_BODY_BYTES }), async (c, next) => {
      // Timers stand still while a laptop sleeps.
      if (Date.now() > state.expiresAt) settle(new HostError('the address has expired'))
      if (answered || Date.now() > state.expiresAt) return c.text('Gone', 410)
      await next()
      return c.header('cache-control', 'no-store')
    })
    .get('/api/project', (c) => {
      if (state.stage === 'waiting') update({ stage: 'opened' })
      return c.json({ id: 0, ...offer.project } satisfies ProjectMessage)
    })
    .get('/api/arrays/0/:piece{\\d+}', (c) => {
      const bytes = pieces.at(Number(c.req.param('piece')))
      return bytes ? c.body(bytes as Uint8Array<ArrayBuffer>, 200, { 'content-encoding': 'gzip' }) : c.notFound()
    })
    .post('/api/progress', zValidator('json', progressSchema), (c) => {
      const isFirst = state.stage === 'waiting' || state.stage === 'opened'
      const expiresAt = isFirst ? expireIn(TIME_TO_FINISH_MS, 'the phone did not finish') : state.expiresAt
      update({ ...c.req.valid('json'), expiresAt })
      return c.json(null)
    })
    .post('/api/report', zValidator('json', askedReport), (c) => answer(c, c.req.valid('json')))
    .post('/api/failure', zValidator('json', failureSchema), (c) =>
      answer(c, new HostError(`the phone says: ${c.req.valid('json').message}`)),
    )
    .get('*', pageFiles(join(request.appFolder, 'phone'), 'phone.html'))

  const server = await serveBehindToken(app, request.address, request.hostname).catch((error: Error) => {
    throw new HostError(`no port could be opened on ${request.address} (${error.message})`)
  })
  update({
    url: server.url,
    matrix: encode(server.url, { border: QUIET_BORDER }).data,
    expiresAt: expireIn(TIME_TO_START_MS, 'no phone started'),
    stage: 'waiting',
    fraction: 0,
  })
  const report = outcome.then((value) => {
    clearTimeout(expiry)
    server.close()
    if (value instanceof Error) throw value
    return value
  })
  return { report, cancel: () => settle(new HostError('the measurement was cancelled')) }
}
