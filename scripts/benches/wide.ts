/** Every command and the window, on inputs of the usual size and of ten times that: time, peak memory and stalls. */
import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join, relative } from 'node:path'
import { messageOf } from '../../core/base/errors.ts'
import { largeAtlas } from './large-atlas.ts'
import { godotProject, writeProject } from './large-levels.ts'
import { largeModel } from './large-model.ts'
import { LIMIT_MS, seconds, timeCommand, watchMemory } from './time-command.ts'
import { afterCanvasDraws, withWindow, type OpenWindow } from './window.ts'

const DRAG_STEPS = 10
const DRAG_STEP_MS = 30

/** With the usual shadow, a full 8192 page would not fit on one page again, and its bake is refused. */
const SMALL_SHADOW = ['--set', 'shadow.offset=[2,2]', '--set', 'shadow.softness=0']

interface Subject {
  /** What `inspect` reads. */
  file?: string
  preset: { scene: string; inputs?: { path: string }[]; params?: object }
  /** What to export for. By default, Unity's URP. */
  target?: string
  /** By a slider's label, the values that it is dragged between. */
  drags: Record<string, [number, number]>
}

async function sprites(folder: string, side: number, frames: number): Promise<Subject> {
  const { png, descriptor } = largeAtlas(side, frames, `stones-${side}.png`)
  const file = `stones-${side}.json`
  await writeFile(join(folder, `stones-${side}.png`), png)
  await writeFile(join(folder, file), descriptor)
  const preset = { scene: 'sprites', inputs: [{ path: file }], params: { count: 2 * frames } }
  return { file, preset, drags: { Opacity: [0.5, 0.8], Softness: [4, 9] } }
}

function garden(tiles: number): Subject {
  return { preset: { scene: 'garden', params: { tiles } }, drags: { Opacity: [0.5, 0.8], 'Light from': [-45, 5] } }
}

async function model(folder: string, triangles: number): Promise<Subject> {
  const file = `mounds-${triangles}.glb`
  await writeFile(join(folder, file), await largeModel(triangles))
  return { file, preset: { scene: 'model', inputs: [{ path: file }] }, drags: { Orbit: [30, 80] } }
}

function level(folder: string, objects: number): Subject {
  const file = relative(folder, writeProject(join(folder, `level-${objects}`), godotProject(objects, 0)))
  return { file, preset: { scene: 'model', inputs: [{ path: file }] }, target: 'godot4', drags: { Orbit: [30, 80] } }
}

const SUBJECTS: Record<string, (folder: string) => Subject | Promise<Subject>> = {
  'sprites-usual': (folder) => sprites(folder, 2048, 500),
  'sprites-tenfold': (folder) => sprites(folder, 8192, 5000),
  'garden-usual': () => garden(127),
  'garden-tenfold': () => garden(1270),
  'model-usual': (folder) => model(folder, 100_000),
  'model-tenfold': (folder) => model(folder, 1_000_000),
  'level-usual': (folder) => level(folder, 2000),
  'level-tenfold': (folder) => level(folder, 20_000),
}

/** Each command's arguments, or undefined where it does not apply. */
const COMMANDS: Record<string, (preset: string, subject: Subject) => string[] | undefined> = {
  inspect: (_, { file }) => (file ? ['inspect', file] : undefined),
  doctor: (preset) => ['doctor', preset],
  compare: (preset) => ['compare', preset],
  report: (preset) => ['compare', preset, '--out', 'report.html', '--force'],
  bake: (preset, { preset: { scene } }) =>
    scene === 'model'
      ? undefined
      : ['bake', preset, '--out', 'baked', '--force', ...(scene === 'sprites' ? SMALL_SHADOW : [])],
  export: (preset, { target = 'unity-urp' }) => ['export', preset, '--target', target, '--out', 'exported', '--force'],
  tune: (preset) => ['tune', preset, '--gpu', 'Redmi 9', '--budget-ms', '4'],
}

/** A stall is the longest gap between the beats of a 4 ms timer, in which the page could not have answered a click. */
const SPY = `
  let [beatMs, stallMs] = [performance.now(), 0]
  const beat = () => ([stallMs, beatMs] = [Math.max(stallMs, performance.now() - beatMs), performance.now()])
  setInterval(beat, 4)
  window.takeStall = () => { beat(); const ms = stallMs; stallMs = 0; return Math.round(ms) }
  ${afterCanvasDraws('() => (window.firstPictureMs ??= Date.now())')}`

const drag = (label: string, [from, to]: [number, number]): string => `(async () => {
  const slider = document.querySelector('input[aria-label="${label} slider"]')
  for (let step = 1; step <= ${DRAG_STEPS}; step++) {
    slider.value = ${from} + (step / ${DRAG_STEPS}) * ${to - from}
    slider.dispatchEvent(new Event('input', { bubbles: true }))
    await new Promise((resolve) => setTimeout(resolve, ${DRAG_STEP_MS}))
  }
})()`

async function timeWindow(
  { page, startMs }: OpenWindow,
  { drags }: Subject,
  say: (line: string) => void,
): Promise<void> {
  const reach = async (condition: string): Promise<void> => {
    const failure = `document.querySelector('[data-testid=error]')?.textContent`
    await page.waitForFunction(`${failure} || (${condition})`, null, { timeout: LIMIT_MS, polling: 50 })
    const message = await page.evaluate<string | undefined>(failure)
    if (message) throw new Error(message)
  }
  const stage = async (name: string, sinceMs: number, condition: string): Promise<void> => {
    await reach(condition)
    say(
      `${name.padEnd(24)}${seconds(Date.now() - sinceMs)}, longest stall ${await page.evaluate<number>('takeStall()')} ms`,
    )
  }
  const drawn = `![...document.querySelectorAll('[data-testid=pane]')].some((pane) => pane.textContent.includes('drawing…'))`
  const counted = `document.body.dataset.figures !== 'stale'`
  await reach('window.firstPictureMs')
  say(await page.evaluate('rendererName'))
  say(`${'first picture'.padEnd(24)}${seconds((await page.evaluate<number>('firstPictureMs')) - startMs)}`)
  await stage('every picture', startMs, drawn)
  await stage('counted', startMs, counted)
  await stage('measured', startMs, `document.body.dataset.figures === 'measured'`)
  for (const [label, range] of Object.entries(drags)) {
    const sinceMs = Date.now()
    await page.evaluate(drag(label, range))
    await page.evaluate('new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))')
    await stage(`${label}: pictures`, sinceMs, drawn)
    await stage(`${label}: counted`, sinceMs, counted)
  }
}

/**
 * A row is named `SUBJECT COMMAND`, as in `sprites-tenfold window`. It is run if every filter, a pattern, matches that.
 */
export async function benchWide(command: string, filters: string[]): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'shadowbench-bench-'))
  try {
    for (const [name, make] of Object.entries(SUBJECTS)) {
      const rows = [...Object.keys(COMMANDS), 'window'].filter((row) =>
        filters.every((filter) => new RegExp(filter).test(`${name} ${row}`)),
      )
      if (rows.length === 0) continue
      const subject = await make(folder)
      const preset = join(folder, `${name}.preset.json`)
      await writeFile(preset, JSON.stringify({ version: 1, ...subject.preset }))
      console.log(`\n${name}`)
      for (const row of rows) {
        const say = (line: string): void => console.log(`  ${row.padEnd(9)}${line}`)
        const args = COMMANDS[row]?.(preset, subject)
        if (args) say(await timeCommand(command, args, folder))
        if (row !== 'window') continue
        await withWindow(command, [preset], SPY, async (open) => {
          const peak = watchMemory(open.pids)
          await timeWindow(open, subject, say).catch((error: unknown) =>
            say(`stopped: ${messageOf(error).split('\n')[0]}`),
          )
          say(`${'peak memory'.padEnd(24)}${peak()}`)
        })
      }
    }
  } finally {
    await rm(folder, { recursive: true, force: true })
  }
}
