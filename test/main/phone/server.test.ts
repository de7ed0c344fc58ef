/** The window's routes are called directly, and the phone's server is reached on loopback. */
import { Hono } from 'hono'
import { request } from 'node:http'
import { afterEach, expect, onTestFinished, test, vi } from 'vitest'
import { benchmarksOf } from '../../../core/features/calibrate/benchmarks.ts'
import type { PhoneNews } from '../../../core/features/phone/messages.ts'
import { phoneRoutes } from '../../../main/phone/routes.ts'
import { MAX_BODY_BYTES, TIME_TO_FINISH_MS, TIME_TO_START_MS } from '../../../main/phone/server.ts'
import { folderWith } from '../../support/fixtures.ts'
import { reportOf, timingOf } from '../../support/phone.ts'

afterEach(() => void vi.useRealTimers())

const report = reportOf(
  benchmarksOf(256).map(({ name }) => timingOf(name, 2)),
  [timingOf('none', 1), { id: 'blob', reason: 'too slow' }],
)
const jsonOf = (body: unknown) => ({
  method: 'POST',
  body: JSON.stringify(body),
  headers: { 'content-type': 'application/json' },
})

/** A connection of its own each time, so that a closed port is seen as one. */
function statusOf(url: string | URL, { body, ...options }: { body?: string; headers?: object } = {}) {
  return new Promise((resolve) =>
    request(url, { ...(options as object), agent: false }, (response) => resolve(response.resume().statusCode))
      .on('error', (error: NodeJS.ErrnoException) => resolve(error.code))
      .end(body),
  )
}

async function measurement() {
  const at = folderWith({ 'phone/phone.html': 'phone', 'renderer/index.html': 'window', 'main/cli.cjs': '' })
  const routes = new Hono()
    .route('/', phoneRoutes(at(), { address: '127.0.0.1' }))
    .onError((error, c) => c.json({ failure: error.message }))
  const ask = async (path: string, init?: RequestInit) => (await routes.request(path, init)).json()
  const offer = () => ask('/offer', jsonOf({ project: { text: '{}', byteLength: 3 }, caseIds: ['none', 'blob'] }))
  const id = await offer()
  const end = () => ask(`/${id}/end`, jsonOf({}))
  onTestFinished(() => end().then(() => {}))
  await ask(`/${id}/piece`, { method: 'POST', body: new Uint8Array([1, 2, 3]) })
  const { state } = (await ask(`/${id}/open`, jsonOf({}))) as PhoneNews
  const { url } = state
  return {
    url,
    offer,
    end,
    news: (seen: number) => ask(`/${id}/news/${seen}`) as Promise<PhoneNews>,
    post: (path: string, body: unknown) => statusOf(`${url}api/${path}`, jsonOf(body)),
  }
}

test('the page and the project are served only with the token, to their own host and origin', async () => {
  const { url } = await measurement()
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[\w-]{32}\/$/)
  const page = await fetch(url)
  expect([await page.text(), page.headers.get('cache-control')]).toEqual(['phone', 'no-store'])
  expect([...new Uint8Array(await (await fetch(`${url}api/arrays/0/0`)).arrayBuffer())]).toEqual([1, 2, 3])
  expect(await statusOf(new URL('/api/project', url))).toBe(404)
  expect(await statusOf(new URL(`/${'a'.repeat(32)}/api/project`, url))).toBe(404)
  expect(await statusOf(url, { headers: { host: 'elsewhere.test' } })).toBe(403)
  expect(await statusOf(url, { headers: { origin: 'http://elsewhere.test' } })).toBe(403)
})

test('nothing else of the app is served', async () => {
  const { url, post } = await measurement()
  for (const path of ['index.html', '..%2Frenderer%2Findex.html', 'api/arrays/0/1', 'api/job', 'api/phone/addresses']) {
    expect(await statusOf(url + path), path).toBe(404)
  }
  expect(await post('open', { inputs: ['garden'] })).toBe(404)
})

test('a bad report is refused, and one good one is taken, after which the port is closed', async () => {
  const { post, news } = await measurement()
  const waiting = news(1)
  for (const change of [
    { side: 4096 },
    { extra: 1 },
    { cases: [timingOf('none', 1)] },
    { cases: [timingOf('none', 1), timingOf('planar', 1)] },
    { cases: [timingOf('none', 0), timingOf('blob', 1)] },
    { cases: [timingOf('none', 1), { id: 'blob', readings: [{ gpuMs: 1, cpuMs: 1 }] }] },
  ]) {
    expect(await post('report', { ...report, ...change }), JSON.stringify(change)).toBe(400)
  }
  const tooLarge = await statusOf(`${(await news(0)).state.url}api/report`, {
    ...jsonOf({}),
    headers: { 'content-type': 'application/json', 'content-length': MAX_BODY_BYTES + 1 },
  })
  expect(tooLarge).toBe(413)

  const device = { ...report.device, name: 'My\x1b[2Jphone' }
  const statuses = await Promise.all([1, 2].map(() => post('report', { ...report, device })))
  expect(statuses.filter((status) => status === 200)).toHaveLength(1)
  expect(await waiting).toMatchObject({ state: { stage: 'fitting' }, report: { device: { name: 'My [2Jphone' } } })
  expect(await post('report', report)).toBe('ECONNREFUSED')
})

test.each(['end', 'offer'] as const)('%s closes the port, and answers the page that waits', async (route) => {
  const { url, news, ...routes } = await measurement()
  const waiting = news(1)
  await routes[route]()
  expect(await waiting).toEqual({ failure: 'This measurement has ended.' })
  expect(await statusOf(url)).toBe('ECONNREFUSED')
})

test('the address expires', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] })
  const { url, news } = await measurement()
  await vi.advanceTimersByTimeAsync(TIME_TO_START_MS - 1)
  expect(await statusOf(url)).toBe(200)
  await vi.advanceTimersByTimeAsync(1)
  expect(await news(1)).toEqual({ failure: expect.stringContaining('no phone started within 5 minutes') })
  expect(await statusOf(url)).toBe('ECONNREFUSED')
})

test('a phone that starts late has time to finish, but cannot keep the address alive', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] })
  const { post } = await measurement()
  const statuses = []
  for (const waitMs of [TIME_TO_START_MS - 1, TIME_TO_FINISH_MS - 1, 1]) {
    await vi.advanceTimersByTimeAsync(waitMs)
    statuses.push(await post('progress', { stage: 'warming', fraction: 0 }))
  }
  expect(statuses).toEqual([200, 200, 'ECONNREFUSED'])
})
