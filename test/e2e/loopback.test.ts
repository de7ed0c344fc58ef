import { get } from 'node:http'
import { afterAll, expect, test } from 'vitest'
import { serveWindow } from '../support/app.ts'

const { url, stop } = await serveWindow()
afterAll(() => void stop())

const statusOf = (address: string | URL, headers = {}) =>
  new Promise((resolve) => get(address, { headers }, (response) => resolve(response.resume().statusCode)))

test('the page is served only with its token, to its own host and origin', async () => {
  expect(await statusOf(url)).toBe(200)
  expect(await statusOf(new URL('/index.html', url))).toBe(404)
  expect(await statusOf(new URL('/guess/index.html', url))).toBe(404)
  expect(await statusOf(url, { host: 'shadowbench.test' })).toBe(403)
  expect(await statusOf(url, { origin: 'http://shadowbench.test' })).toBe(403)
})

test('nothing outside the interface is served', async () => {
  expect(await statusOf(url.replace('index.html', '..%2Fmain%2Fshadowbench.cjs'))).toBe(404)
})

test('an upload cannot leave its folder', async () => {
  const body = new FormData()
  body.append('../escaped.png', new Blob(['x']))
  const response = await fetch(new URL('api/open-uploads', url), { method: 'POST', body })
  expect(await response.json()).toEqual({ name: 'InputError', message: '../escaped.png: this is no file name' })
})
