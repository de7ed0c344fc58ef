import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { strToU8, unzipSync, zipSync, type Zippable } from 'fflate'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { shareText } from '../../core/features/share/text.ts'
import { presetText } from '../../core/preset/file.ts'
import { setParams } from '../../core/preset/params.ts'
import { plannerOf } from '../../core/run/frame-planner.ts'
import { libraryRoutes } from '../../main/api/library.ts'
import { Uploads } from '../../main/api/uploads.ts'
import { openProject } from '../../main/import/project.ts'
import { packPreset } from '../../main/store/presets-pack.ts'
import { PresetStore } from '../../main/store/presets.ts'
import { folderWith, picture, pngOf, type Files } from '../support/fixtures.ts'
import { gltfParts } from '../support/models.ts'
import { FLAT, hash, PAGE_PNG, tres } from './import/samples.ts'

const { json, binary } = gltfParts({}, '../data/level.bin')
const FILES = {
  'game/ui/hero.json': hash({ flat: FLAT }, { image: '../pages/page.png' }),
  'game/pages/page.png': PAGE_PNG,
  'game/project.godot': 'config_version=5\n',
  'game/pages/tres/a.tres': tres('res://pages/page.png'),
  'game/models/level.gltf': JSON.stringify(json),
  'game/data/level.bin': binary,
  'props/a.png': pngOf(picture('a')),
  'props/more/b.png': pngOf(picture('bb')),
  'shot.png': pngOf(picture('cc')),
}
const HERO = 'game/ui/hero.json'

function workspace(files: Files = FILES) {
  const at = folderWith(files)
  const open = (inputs: string[], more = {}) => openProject({ inputs, folder: at(), appFolder: 'presets', ...more })
  return { at, open }
}

function scratchFolder() {
  const at = folderWith({})
  for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, at())
  onTestFinished(() => void vi.unstubAllEnvs())
  return at
}

const messagesOf = ({ findings }: { findings: { code: string; message: string }[] }) =>
  findings.filter(({ code }) => code.startsWith('art-')).map(({ message }) => message)

describe('the lessons', () => {
  async function lesson(name: string) {
    const planner = plannerOf(await openProject({ inputs: [name], folder: 'schema', appFolder: 'presets' }))
    return {
      maps: (id: string) => planner.shadowMaps(id),
      draws: (id: string) => planner.plan(id).flatMap((pass) => pass.draws).length,
      planner,
    }
  }

  test('of sprites', async () => {
    expect(['one-pass', 'multi-pass'].map((await lesson('sprites')).draws)).toEqual([1, 2700])
    const article = await lesson('drop-shadow')
    expect(['multi-pass', 'two-draw', 'one-pass-article'].map(article.draws)).toEqual([500, 200, 1])
    const faults = (await lesson('tight-atlas')).planner.review(['two-draw', 'one-pass'])
    expect(faults.filter(({ severity }) => severity === 'warning')).toMatchObject([
      { subject: 'one-pass', code: 'shadow-clipped' },
      { subject: 'one-pass', code: 'neighbour-bleeds' },
    ])
  })

  test('of the garden', async () => {
    const wars = await lesson('garden-wars')
    expect(['baked', 'real-time'].map((id) => wars.draws(id) - wars.draws('none'))).toEqual([0, 127])
    const { draws } = await lesson('garden')
    expect(['baked', 'real-time', 'blob', 'planar'].filter((id) => draws(id) === draws('none'))).toEqual(['baked'])
  })

  test('of lights', async () => {
    const casting = (maps: { light: string; tiles: unknown[] }[]) =>
      maps.map(({ light, tiles }) => `${light} ${tiles.length}`)
    expect(casting((await lesson('lights')).maps('real-time'))).toEqual(['sun 2', 'inn-window 1', 'lantern-1 6'])
    const lamps = await lesson('pixel-lights')
    expect(casting(lamps.maps('real-time-4-pixel-lights'))).toEqual(['sun 2', 'inn-window 1', 'lantern-1 6'])
    expect(casting(lamps.maps('real-time-1-pixel-light'))).toEqual(['sun 2'])
    const { maps, draws } = await lesson('cascades')
    const [[one], [four]] = ['real-time-1-cascade', 'real-time-4-cascades'].map(maps)
    expect(four.bytes).toBe(one.bytes)
    expect(four.tiles[0].metresPerTexel).toBeLessThan(one.tiles[0].metresPerTexel)
    expect(four.tiles[3].metresPerTexel).toBeGreaterThan(one.tiles[0].metresPerTexel)
    expect(draws('real-time-4-cascades')).toBeGreaterThan(draws('real-time-1-cascade'))
  })

  test('go onto a model of your own', async () => {
    const opened = await workspace().open(['cascades', 'game/models/level.gltf'])
    expect(plannerOf(opened).shadowMaps('real-time-4-cascades')[0].tiles).toHaveLength(4)
  })
})

describe('art', () => {
  test('that has changed, gone or been added is named', async () => {
    const { at, open } = workspace()
    writeFileSync(at('saved.json'), presetText((await open(['props'])).preset))
    expect(messagesOf(await open(['saved.json']))).toEqual([])
    writeFileSync(at('props/a.png'), FILES['shot.png'])
    writeFileSync(at('props/c.png'), FILES['shot.png'])
    rmSync(at('props/more'), { recursive: true })
    expect(messagesOf(await open(['saved.json'])).join('\n')).toMatch(
      /^a\.png is not.*\nb\.png .*missing.*\nc\.png is new/,
    )
    rmSync(at('props'), { recursive: true })
    await expect(open(['saved.json'])).rejects.toThrow('props: the preset names this art, and there is no such')
  })

  test('that a text was made with is named until it is given', async () => {
    const { open } = workspace()
    const preset = setParams((await open([HERO])).preset, { sprite: 'flat', count: 7 })
    const text = shareText(preset)
    const whole = await open([text.slice(0, 30), text.slice(30), HERO])
    expect([whole.preset, messagesOf(whole)]).toEqual([preset, []])
    const alone = await open([text])
    expect(alone.preset).toMatchObject({ inputs: [], params: { sprite: null, count: 7 } })
    expect(messagesOf(alone)).toEqual([expect.stringMatching(/made with hero\.json.*the built-in art/)])
  })
})

describe('a bundle', () => {
  test.each([
    [HERO],
    ['props'],
    ['game/pages/tres/a.tres'],
    ['game/models/level.gltf', 'game/project.godot'],
    ['garden'],
  ])('of %s opens the same elsewhere, and leaves nothing behind', async (...inputs) => {
    const here = workspace()
    const original = await here.open(inputs, { backdrop: inputs[0] === HERO ? 'shot.png' : undefined })
    const zip = await packPreset(original.preset, here.at())
    const there = workspace({ 'in/a.shadowbench': zip })
    const scratch = scratchFolder()
    const opened = await there.open(['in/a.shadowbench'])
    const content = ({ art, model, backdrop, preset: { params, tiers } }: typeof opened) => [
      art,
      model,
      backdrop,
      params,
      tiers,
    ]
    expect(content(opened)).toEqual(content(original))
    expect(messagesOf(opened)).toEqual([])
    // A preset that was saved from it finds the art inside it.
    writeFileSync(there.at('again.json'), presetText(opened.preset))
    expect(content(await there.open(['again.json']))).toEqual(content(original))
    expect(unzipSync(await packPreset(opened.preset, there.at()))).toEqual(unzipSync(zip))
    expect(readdirSync(scratch())).toEqual([])
  })

  test('of version 1 opens whole', async () => {
    const { at, open } = workspace({})
    copyFileSync('test/fixtures/presets/sprites-v1.shadowbench', at('a.shadowbench'))
    const { preset, art } = await open(['a.shadowbench'])
    const {
      inputs: _,
      dependencies: __,
      ...saved
    } = JSON.parse(readFileSync('test/fixtures/presets/sprites-v1.json', 'utf8'))
    expect(preset).toMatchObject(saved)
    expect(art!.frames.map(({ name }) => name).sort()).toEqual(['blue', 'red'])
  })

  test('is not made of art that changed after it was opened', async () => {
    const { at, open } = workspace()
    const { preset } = await open(['shot.png'])
    writeFileSync(at('shot.png'), PAGE_PNG)
    await expect(packPreset(preset, at())).rejects.toThrow('shot.png: it has changed')
  })

  const naming = (path: string, files: Zippable = {}) =>
    zipSync({ 'preset.json': strToU8(JSON.stringify({ version: 1, scene: 'sprites', inputs: [{ path }] })), ...files })
  /** Changes the size that the zip's directory states for its last file. */
  const stating = (size: number, zip: Uint8Array) => {
    const bytes = Buffer.from(zip)
    bytes.writeUInt32LE(size, bytes.lastIndexOf('PK\x01\x02') + 24)
    return bytes
  }

  test.each([
    ['a file above it', naming('a.png', { '../a.png': PAGE_PNG }), '"../a.png" is not a plain path'],
    ['a backslash', naming('a.png', { '..\\a.png': PAGE_PNG }), 'is not a plain path'],
    ['a drive', naming('a.png', { 'C:/a.png': PAGE_PNG }), 'is not a plain path'],
    ['a preset that names a file above it', naming('../shot.png'), '"../shot.png" is not a plain path'],
    ['a preset that names an absolute path', naming('/shot.png'), '"/shot.png" is not a plain path'],
    [
      'a size past the limit',
      stating(2 ** 30, naming('a.png', { 'a.png': [new Uint8Array(9), { level: 0 }] })),
      'more than 512 MiB',
    ],
    ['a false size', stating(9, naming('a.png', { 'a.png': new Uint8Array(1e6) })), 'larger than it is said to be'],
    ['a link', naming('a.png', { 'a.png': [strToU8('../shot.png'), { os: 3, attrs: 0o120777 << 16 }] }), 'is a link'],
    ['no preset', zipSync({ 'a.png': PAGE_PNG }), 'it has no preset.json'],
    ['its end lost', naming('a.png', { 'a.png': PAGE_PNG }).subarray(0, 150), 'it is cut off'],
  ])('with %s is refused', async (_, zip, message) => {
    const { open } = workspace({ 'a.shadowbench': zip, 'shot.png': PAGE_PNG })
    await expect(open(['a.shadowbench'])).rejects.toThrow(new RegExp(`^a\\.shadowbench: .*${message}`))
  })

  test('cannot reach outside through a descriptor', async () => {
    const descriptor = naming('a.json', { 'a.json': strToU8(hash({ flat: FLAT }, { image: '../page.png' })) })
    const { open } = workspace({ 'descriptor.shadowbench': descriptor })
    writeFileSync(scratchFolder()('page.png'), PAGE_PNG)
    await expect(open(['descriptor.shadowbench'])).rejects.toThrow('its image ../page.png is missing')
  })
})

describe('the library', () => {
  test('keeps, replaces, deletes and restores, and a damaged file costs only itself', async () => {
    const { at, open } = workspace({ ...FILES, 'kept/broken.json': '{"vers' })
    const store = new PresetStore(at(), at('kept'))
    const preset = { ...(await open([HERO])).preset, name: '../Hero' }
    const id = await store.keep({ ...preset, name: 'First' })
    await store.keep(preset, id)
    const damaged = { id: 'broken', preset: null, damage: expect.stringContaining('cut off') }
    expect(await store.list()).toMatchObject([{ id, name: '../Hero', preset }, damaged])
    store.remove(id)
    expect(await store.list()).toMatchObject([damaged])
    store.restore(id)
    expect((await open([`kept/${id}.json`])).preset).toEqual(preset)
    await expect(store.keep(preset, '../shot')).rejects.toThrow('is no preset of yours')
  })

  test("keeps a bundle's art, once, when the bundle has gone", async () => {
    const { at, open } = workspace()
    const original = await open([HERO])
    writeFileSync(at('a.shadowbench'), await packPreset(original.preset, at()))
    const store = new PresetStore(at(), at('kept'))
    const { preset } = await open(['a.shadowbench'])
    for (const name of ['A', 'B']) await store.keep({ ...preset, name })
    rmSync(at('a.shadowbench'))
    expect(readdirSync(at('kept/art'))).toHaveLength(1)
    expect((await open([], { preset: (await store.list())[0].preset })).art).toEqual(original.art)
  })

  test('saves JSON that finds its art from where it was put', async () => {
    const { at, open } = workspace()
    const { preset } = await open([HERO])
    const dialogs = {
      file: async (name: string) => at(`out/${name}`),
      folder: async () => undefined,
      mayReplace: async () => false,
    }
    const body = JSON.stringify({ ...preset, name: 'My hero' })
    await libraryRoutes({ folder: at(), openFiles: () => [] }, new Uploads(), dialogs).request('/save-json', {
      method: 'POST',
      body,
    })
    expect((await open(['out/my-hero.preset.json'])).preset).toEqual({ ...preset, name: 'My hero' })
  })
})
