/** Stores that are damaged or grow old, files that are replaced, and art that changes as it is read. */
import { createHash } from 'node:crypto'
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { ArtWatcher } from '../../main/api/art-watcher.ts'
import { checkOutputs, writeOutput } from '../../main/disk/write.ts'
import { openProject } from '../../main/import/project.ts'
import { readUntilStable } from '../../main/import/stable-read.ts'
import { packPreset } from '../../main/store/presets-pack.ts'
import { PresetStore } from '../../main/store/presets.ts'
import { RunStore } from '../../main/store/runs.ts'
import { SessionStore } from '../../main/store/session.ts'
import { folderWith, picture, pngOf } from '../support/fixtures.ts'
import { recordedRun } from '../support/run.ts'

const [OLD, NEW] = [pngOf(picture('a')), pngOf(picture('bb'))]
const openIn = (folder: string, ...inputs: string[]) => openProject({ inputs, folder, appFolder: 'presets' })

describe('a damaged store is set aside, and the user is told where', () => {
  test.each([
    ['', 'empty'],
    ['{"recent": 7}', 'recent is 7'],
    ['{"last": {"folder": "/", "preset": {"version": 2}}}', 'update Shadowbench'],
  ])('a session of %j', (text, cause) => {
    const at = folderWith({ 'session.json': text })
    const told: string[] = []
    const store = new SessionStore((message) => told.push(message), at())
    store.addRecent(['a'])
    store.flush()
    const [aside, current] = readdirSync(at())
    expect([readFileSync(at(aside), 'utf8'), current]).toEqual([text, 'session.json'])
    expect(told).toEqual([expect.stringMatching(`${cause}.*${aside}`)])
  })

  test('a run, while one whose index is damaged is still listed', () => {
    const at = folderWith({})
    const told: string[] = []
    const store = new RunStore((message) => told.push(message), at())
    const [whole, broken] = [1, 2].map((timeMs) => store.keep({ name: 'a', run: recordedRun() }, timeMs))
    for (const name of [`${whole.id}.entry`, `${broken.id}.entry`, `${broken.id}.run`])
      writeFileSync(at(`${name}.json`), '{')
    for (const _ of [1, 2]) expect(store.list()).toMatchObject([{ id: whole.id, headline: whole.headline, timeMs: 1 }])
    expect(told).toHaveLength(1)
    expect(readFileSync(/set aside as (.*)\.$/.exec(told[0])![1], 'utf8')).toBe('{')
  })
})

test('a deleted preset goes after 30 days, and its copy of the art with the last that names it', async () => {
  const at = folderWith({ 'a.png': OLD })
  writeFileSync(at('a.shadowbench'), await packPreset((await openIn(at(), 'a.png')).preset, at()))
  const { preset } = await openIn(at(), 'a.shadowbench')
  const store = new PresetStore(at(), at('data/presets'))
  for (const id of ['a', 'b']) await store.keep(preset, id)
  onTestFinished(() => void vi.useRealTimers())
  const leftAfter = (days: number) => {
    vi.setSystemTime(Date.now() + days * 24 * 3600_000)
    store.purge()
    return [...readdirSync(at('data/presets')), readdirSync(at('data/presets/art')).length]
  }
  store.remove('a')
  expect(leftAfter(29)).toEqual(['a.json.deleted', 'art', 'b.json', 1])
  expect(leftAfter(2)).toEqual(['art', 'b.json', 1])
  store.remove('b')
  expect(leftAfter(1)).toEqual(['art', 'b.json.deleted', 1])
  expect(leftAfter(30)).toEqual(['art', 0])
})

describe('an output', () => {
  test.runIf(process.platform !== 'win32')('keeps its link and its permissions', () => {
    const at = folderWith({ 'real.json': 'old' })
    chmodSync(at('real.json'), 0o600)
    symlinkSync(at('real.json'), at('link.json'))
    writeOutput(at('link.json'), 'new')
    expect([lstatSync(at('link.json')).isSymbolicLink(), statSync(at('real.json')).mode & 0o777]).toEqual([true, 0o600])
    expect(readFileSync(at('real.json'), 'utf8')).toBe('new')
  })

  test('is never the bundle that the art is in', () => {
    const at = folderWith({ 'a.shadowbench': 'art' })
    expect(() => checkOutputs([at('a.shadowbench')], [at('a.shadowbench/art/a.png')], true)).toThrow('is an input')
  })
})

describe('art that is rewritten', () => {
  /** Writes the next version straight after each read. */
  function openWhileWriting(first: Uint8Array, next: () => Uint8Array | undefined) {
    const at = folderWith({ 'a.png': first })
    return readUntilStable(() =>
      openIn(at(), 'a.png').finally(() => {
        const bytes = next()
        if (bytes) writeFileSync(at('a.png'), bytes)
      }),
    )
  }

  test.each([
    ['an old version', OLD],
    ['half of the new one', NEW.subarray(0, 40)],
  ])('from %s is read again, and its hash is of what is drawn', async (_, first) => {
    const versions = [NEW]
    const { art, preset } = await openWhileWriting(first, () => versions.pop())
    expect(art!.pages[0].image).toEqual(picture('bb'))
    expect(preset.inputs[0].sha256).toBe(createHash('sha256').update(NEW).digest('hex'))
  })

  test('without end is refused', async () => {
    await expect(openWhileWriting(OLD, () => NEW)).rejects.toThrow('a.png: it keeps changing')
  })

  test('before it is watched is still noticed', async () => {
    const at = folderWith({ 'a.png': NEW })
    const onChange = vi.fn<() => void>()
    const watcher = new ArtWatcher(onChange)
    onTestFinished(() => watcher.follow([]))
    await watcher.follow([at('a.png')], Date.now() - 5000)
    await vi.waitFor(() => expect(onChange).toHaveBeenCalled(), 20_000)
  })
})
