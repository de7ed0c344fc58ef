/** Real faults, for Linux: processes of the product to kill, and disks that fill. */
import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { chromium, type Page } from 'playwright'
import { expect, onTestFinished, vi } from 'vitest'
import WebSocket from 'ws'
import { findBrowser } from '../../main/hosts/find-browser.ts'
import { command } from './app.ts'
import { folderWith, type Files } from './fixtures.ts'
import { PATIENT } from './window.ts'

const app = process.env.SHADOWBENCH_APP
export const HOSTS = process.platform === 'linux' ? ['a browser', ...(app ? ['Electron'] : [])] : []
const OFTEN = { ...PATIENT, interval: 10 }

function processes() {
  return readdirSync('/proc').flatMap((name) => {
    try {
      const [state, parent] = readFileSync(`/proc/${name}/stat`, 'utf8').split(') ').at(-1)!.split(' ')
      const line = readFileSync(`/proc/${name}/cmdline`, 'utf8')
      return state === 'Z' || !Number(name) ? [] : [{ pid: Number(name), parent: Number(parent), line }]
    } catch {
      return []
    }
  })
}

function descendantsOf(pid: number, all = processes()): ReturnType<typeof processes> {
  return all.filter(({ parent }) => parent === pid).flatMap((child) => [child, ...descendantsOf(child.pid, all)])
}

/** One message of the DevTools protocol. */
async function ask(url: string, method: string, params: object) {
  const socket = new WebSocket(url)
  await once(socket, 'open')
  socket.send(JSON.stringify({ id: 1, method, params }))
  const [reply] = await once(socket, 'message')
  socket.close()
  return JSON.parse(reply).result
}

const PARTS = {
  page: /--type=renderer/,
  gpu: /--type=gpu-process/,
  browser: /^(?!.*--type=).*--remote-debugging-pipe/s,
}

/** A folder to start the product in, with temporary and data folders of its own. `flags` go to Chromium. */
export function productIn(host: string, files: Files = {}, flags: string[] = []) {
  const at = folderWith(files)
  mkdirSync(at('tmp'))
  const extra = [...flags, '--remote-debugging-port=0']
  writeFileSync(
    at('browser'),
    `#!/bin/sh\nexec '${process.env.SHADOWBENCH_WHOLE_BROWSER ?? findBrowser()}' --headless --window-size=1400,900 ${extra.join(' ')} "$@"\n`,
    { mode: 0o755 },
  )
  const sandbox = process.getuid?.() === 0 ? ['--no-sandbox'] : []
  const [program, ...first] =
    host === 'Electron'
      ? [app!, ...sandbox, ...extra, '--inspect=0', `--user-data-dir=${at('profile')}`]
      : [process.execPath, command]

  function start(args: string[], env = {}) {
    const child = spawn(program, [...first, ...args], {
      cwd: at(),
      env: {
        ...process.env,
        TMPDIR: at('tmp'),
        SHADOWBENCH_DATA: at('data'),
        SHADOWBENCH_BROWSER: at('browser'),
        ...env,
      },
    })
    const said = { stdout: '', stderr: '' }
    for (const name of ['stdout', 'stderr'] as const) child[name].on('data', (chunk) => (said[name] += chunk))
    const ended = once(child, 'close').then(([code, signal]) => ({ status: code ?? signal, ...said }))
    onTestFinished(async () => {
      child.kill()
      await ended
    })
    const family = () => descendantsOf(child.pid!)
    const devTools = () => {
      const file = [at('profile'), ...readdirSync(at('tmp')).map((name) => at(`tmp/${name}`))]
        .map((folder) => join(folder, 'DevToolsActivePort'))
        .find(existsSync)
      return `http://127.0.0.1:${readFileSync(file!, 'utf8').split('\n')[0]}`
    }
    /** Past Playwright, which makes any page that it drives believe that it is on the screen. */
    async function askPage(method: string, params = {}) {
      const targets = await (await fetch(`${devTools()}/json/list`)).json()
      return ask(targets.find(({ type }) => type === 'page').webSocketDebuggerUrl, method, params)
    }
    async function inMain(code: string) {
      const url = await vi.waitUntil(() => /Debugger listening on (\S+)\s/.exec(said.stderr)?.[1], OFTEN)
      const expression = `{
        const { dialog, BrowserWindow } = process.mainModule.require('electron'), [win] = BrowserWindow.getAllWindows()
        ${code}
      }`
      expect((await ask(url, 'Runtime.evaluate', { expression })).exceptionDetails).toBeUndefined()
    }
    return {
      ended,
      inMain,
      inPage: async (expression: string) => (await askPage('Runtime.evaluate', { expression })).result.value,
      /** With no window manager, Electron's window can be hidden but not minimised. */
      setHidden: async (hidden: boolean) => {
        if (host === 'Electron') return inMain(hidden ? 'win.hide()' : 'win.show()')
        const { windowId } = await askPage('Browser.getWindowForTarget')
        await askPage('Browser.setWindowBounds', { windowId, bounds: { windowState: hidden ? 'minimized' : 'normal' } })
      },
      /** Resolves once standard error has had the text so many times. */
      says: (text: string, times = 1) =>
        expect.poll(() => said.stderr.split(text).length > times || said.stderr, OFTEN).toBe(true),
      kill: async (part: keyof typeof PARTS) => {
        const find = () => family().filter(({ line }) => PARTS[part].test(line))
        await expect.poll(find, OFTEN).not.toEqual([])
        for (const { pid } of find()) process.kill(pid, 'SIGKILL')
      },
      /** Sends the signal, and resolves once every process that the product had started has gone. */
      interrupt: async (signal: NodeJS.Signals) => {
        const pids = family().map(({ pid }) => pid)
        child.kill(signal)
        await expect.poll(() => processes().filter(({ pid }) => pids.includes(pid)), OFTEN).toEqual([])
        return { ...(await ended), processes: pids.length }
      },
      /** Works the window for a while. Playwright cannot follow a page through its death, so it lets go after. */
      inWindow: async <Value>(work: (page: Page) => Promise<Value>) => {
        const connect = async () => {
          const browser = await chromium.connectOverCDP(devTools(), { noDefaults: true, timeout: 20_000 })
          const page = browser.contexts()[0].pages().at(0)
          const isUp = await page?.evaluate(() => 'figures' in document.body.dataset).catch(() => false)
          if (isUp) return { browser, page: page! }
          await browser.close()
          throw new Error('the window is not up')
        }
        const { browser, page } = await vi.waitFor(connect, { ...PATIENT, interval: 100 })
        page.setDefaultTimeout(PATIENT.timeout)
        return work(page).finally(() => browser.close())
      },
    }
  }
  return { at, start, leftovers: () => readdirSync(at('tmp')) }
}

export const canMount = spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'disk', '/tmp']).status === 0

/** A disk of 1 MiB, which stops root too. It is mounted where only one process sees it, and reached through that one. */
export async function smallDisk(files: Files = {}) {
  const point = folderWith({})()
  const shell = spawn('unshare', ['-rm', 'sh'], { stdio: ['pipe', 'pipe', 'inherit'] })
  onTestFinished(async () => {
    shell.stdin.end()
    await once(shell, 'exit')
  })
  const lines = createInterface(shell.stdout)
  const run = async (line: string) => {
    shell.stdin.write(`${line}; echo $?\n`)
    expect(await once(lines, 'line')).toEqual(['0'])
  }
  await run(`mount -t tmpfs -o size=1m disk '${point}' && cd '${point}'`)
  const at = (name = '') => join(`/proc/${shell.pid}/cwd`, name)
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(join(at(name), '..'), { recursive: true })
    writeFileSync(at(name), content)
  }
  const names = () => readdirSync(at(), { recursive: true, withFileTypes: true }).filter(({ name }) => name !== 'fill')
  return {
    at,
    /** Leaves so many KiB free. */
    fill: (freeKib = 0) => run(`head -c 2M /dev/zero >fill 2>/dev/null; truncate -s -${freeKib}K fill`),
    empty: () => run('rm fill'),
    lock: () => run(`mount -o remount,bind,ro '${point}'`),
    /** Every file with its text, and every folder. */
    contents: () =>
      Object.fromEntries(
        names().map((entry) => {
          const path = join(entry.parentPath, entry.name)
          return [path.slice(at().length + 1), entry.isFile() ? readFileSync(path, 'utf8') : null]
        }),
      ),
  }
}
