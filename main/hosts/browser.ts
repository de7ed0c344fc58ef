/**
 * Shows our pages in an installed browser, driven over its DevTools pipe. A few messages are all it takes, so no
 * automation library is loaded. The browser quits when the pipe closes, so it cannot outlive this process, and the
 * page's secret address never appears on a command line.
 */
import { spawn } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Readable, Writable } from 'node:stream'
import { HostError } from '../../core/errors.ts'
import { findBrowser, gpuFlags } from './find-browser.ts'
import { PAGE_FILES, type Page, type PageHost } from './host.ts'
import { serveOnLoopback } from './loopback.ts'
import { printInBrowser, type Call } from './print-in-browser.ts'

const QUIET_FLAGS = [
  '--no-startup-window',
  '--no-first-run',
  '--no-default-browser-check',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-extensions',
  '--disable-default-apps',
  '--disable-breakpad',
  '--no-proxy-server',
  '--password-store=basic',
  '--use-mock-keychain',
  '--disable-background-timer-throttling',
  '--disable-renderer-backgrounding',
  // Or a second lost context would ban WebGL from the page.
  '--disable-domain-blocking-for-3d-apis',
]

interface DevToolsMessage {
  id?: number
  error?: { message: string }
  method?: string
  params?: { targetId?: string }
  result?: { targetId?: string }
}

function launch(program: string, url: string, headless: boolean): Page & { call: Call; pageId: Promise<string> } {
  const profile = mkdtempSync(join(tmpdir(), 'shadowbench-browser-'))
  const flags = [
    ...QUIET_FLAGS,
    ...gpuFlags(headless),
    ...(headless ? ['--headless'] : []),
    // Chromium will not start as root with its sandbox on.
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    `--user-data-dir=${profile}`,
    '--remote-debugging-pipe',
  ]
  // A group of its own, so that all of its processes can be stopped at once.
  const detached = process.platform !== 'win32'
  const browser = spawn(program, flags, { stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'], detached })
  const [, , log, commands, events] = browser.stdio as [null, null, Readable, Writable, Readable]
  let lastLogged = ''
  log.on('data', (chunk: Buffer) => (lastLogged = chunk.toString().trim().split('\n').at(-1)!))

  function stop(): void {
    process.off('exit', stop)
    try {
      process.kill(detached ? -browser.pid! : browser.pid!, 'SIGKILL')
    } catch {
      // It has already gone.
    }
    rmSync(profile, { recursive: true, force: true, maxRetries: 10, retryDelay: 20 })
  }
  process.on('exit', stop)

  const waiting: ((reply: DevToolsMessage) => void)[] = []
  const closed = new Promise<void>((resolve, reject) => {
    const fail = (cause: string): void => reject(new HostError(`${program} ${cause}`))
    let [pending, pageId] = ['', '']
    events.setEncoding('utf8').on('data', (chunk: string) => {
      const messages = (pending + chunk).split('\0')
      pending = messages.pop()!
      for (const message of messages.map((text) => JSON.parse(text) as DevToolsMessage)) {
        const { id, method, params, result } = message
        if (id !== undefined) waiting[id - 1](message)
        pageId = result?.targetId ?? pageId
        if (params?.targetId !== pageId) continue
        if (method === 'Target.targetCrashed') fail('crashed while drawing; it may have run out of memory')
        if (method === 'Target.targetDestroyed') resolve()
      }
    })
    browser.on('error', (error) => fail(`could not be started: ${error.message}`))
    browser.on('close', (code) => (code === 0 && pageId ? resolve() : fail(`stopped early. ${lastLogged}`.trim())))
  })
  // A browser that fails to start breaks these, and is reported above.
  for (const pipe of [commands, events]) pipe.on('error', () => {})
  const send = (method: string, params = {}, sessionId?: string): Promise<DevToolsMessage> =>
    new Promise((resolve) => {
      commands.write(`${JSON.stringify({ id: waiting.push(resolve), method, params, sessionId })}\0`)
    })
  const call: Call = async <Reply>(...request: Parameters<Call>) => {
    const { result, error } = await send(...request)
    if (error) throw new HostError(`${program} refused ${request[0]}: ${error.message}`)
    return result as Reply
  }
  void send('Target.setDiscoverTargets', { discover: true })
  const created = send('Target.createTarget', { url, newWindow: !headless || undefined })
  const pageId = created.then(({ result }) => result?.targetId ?? '')
  return { closed, call, pageId, close: () => Promise.resolve(stop()) }
}

export function browserHost(appFolder: string): PageHost {
  return {
    appFolder,
    async printPdf(page) {
      const browser = launch(findBrowser(), 'about:blank', true)
      const died = browser.closed.then(() => Promise.reject(new HostError('the browser closed before it had printed')))
      const printed = browser.pageId.then((pageId) => printInBrowser(browser.call, pageId, page))
      return Promise.race([printed, died]).finally(() => browser.close())
    },
    async open(app, page) {
      const program = findBrowser()
      const server = await serveOnLoopback(app)
      const browser = launch(program, server.url + PAGE_FILES[page], page === 'job')
      return { closed: browser.closed, close: () => browser.close().finally(() => server.close()) }
    },
  }
}
