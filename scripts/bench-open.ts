/** Times opening a model, from the page's request to the project being in the page. Nothing is drawn. */
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { createInterface } from 'node:readline'
import { chromium } from 'playwright'
import { median } from 'simple-statistics'
import { build, type Rolldown } from 'vite'
import { findBrowser } from '../main/hosts/find-browser.ts'
import { treeMiB } from './bench-compare.ts'
import { ROOT } from './bundle.ts'
import { largeModel } from './large-model.ts'

const RUNS = 5
const POLL_MS = 50

interface Opened {
  ms: number
  /** The longest that the page could not have answered a click. */
  stallMs: number
  nodes: number
}

/** Runs in the page, after the window's own client. */
const OPEN = `(async () => {
  let [last, stallMs] = [performance.now(), 0]
  const beat = () => ([stallMs, last] = [Math.max(stallMs, performance.now() - last), performance.now()])
  const [start, timer] = [last, setInterval(beat, 4)]
  const { model } = await client.firstProject({ onProgress() {} })
  beat()
  clearInterval(timer)
  return { ms: last - start, stallMs, nodes: model.nodes.length }
})()`

async function clientScript(): Promise<string> {
  const lib = { entry: join(ROOT, 'renderer', 'client.ts'), name: 'client', formats: ['iife' as const] }
  const built = await build({ configFile: false, logLevel: 'error', build: { write: false, lib } })
  return (built as Rolldown.RolldownOutput[])[0].output[0].code
}

async function openOnce(
  command: string,
  path: string,
  script: string,
  watch?: (pids: number[]) => void,
): Promise<Opened> {
  const app = spawn(process.execPath, [command, 'open', '--print-url', path], { stdio: ['ignore', 'pipe', 'inherit'] })
  const address = once(createInterface(app.stdout), 'line')
  const server = await chromium.launchServer({ executablePath: findBrowser(), host: '127.0.0.1' })
  const poll = watch && setInterval(watch, POLL_MS, [app.pid!, server.process().pid!])
  try {
    const page = await (await chromium.connect(server.wsEndpoint())).newPage()
    // An address of the app's that has no page, so that the window does not start.
    await page.goto(new URL('blank', (await address)[0] as string).href)
    return await page.evaluate<Opened>(`${script};${OPEN}`)
  } finally {
    clearInterval(poll)
    app.kill()
    await server.kill()
  }
}

/** With no paths, the large scene in both its forms. Memory has a run of its own, since watching it takes time. */
export async function benchOpen(command: string, given: string[]): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'shadowbench-bench-'))
  try {
    const paths = [...given]
    for (const meshes of given.length > 0 ? [] : (['unique', 'shared'] as const)) {
      paths.push(join(folder, `${meshes}-meshes.glb`))
      await writeFile(paths.at(-1)!, await largeModel(meshes))
    }
    const script = await clientScript()
    for (const path of paths) {
      const runs: Opened[] = []
      while (runs.length < RUNS) runs.push(await openOnce(command, path, script))
      const seconds = runs.map(({ ms }) => ms / 1000)
      const [best, middle, worst] = [Math.min(...seconds), median(seconds), Math.max(...seconds)].map((s) =>
        s.toFixed(2),
      )
      console.log(`\nopen ${basename(path)}, ${runs[0].nodes} nodes`)
      console.log(`request to project: best ${best} s, median ${middle} s, slowest ${worst} s`)
      console.log(`longest stall of the page: median ${Math.round(median(runs.map(({ stallMs }) => stallMs)))} ms`)
      if (process.platform !== 'linux') continue
      let peakMiB = 0
      await openOnce(command, path, script, ([app, browser]) => {
        peakMiB = Math.max(peakMiB, treeMiB(app) + treeMiB(browser))
      })
      console.log(`peak memory of all processes: ${Math.round(peakMiB)} MiB`)
    }
  } finally {
    await rm(folder, { recursive: true, force: true })
  }
}
