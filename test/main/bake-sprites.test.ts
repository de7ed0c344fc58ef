import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { rectOf } from '../../core/base/box.ts'
import { texelsOf } from '../../core/base/image.ts'
import { bakeSprites } from '../../core/features/bake/sprites.ts'
import { checkSprites } from '../../core/features/doctor/sprites.ts'
import { setParams } from '../../core/preset/params.ts'
import { plannerOf, type Project } from '../../core/run/frame-planner.ts'
import { pageVector, uprightImage, type Atlas, type Frame } from '../../core/scene/atlas.ts'
import type { SpriteScene } from '../../core/scene/sprite-scene.ts'
import { makingPaintedAtlas } from '../../core/techniques/pre-baked/painted-atlas.ts'
import { paddedAtlas, type GpuAtlas } from '../../core/techniques/shared/sprite/gpu-atlas.ts'
import { mipShadow } from '../../core/techniques/shared/sprite/mip-shadow.ts'
import { writeFiles } from '../../main/disk/write.ts'
import { openProject } from '../../main/import/project.ts'
import { folderWith, picture, pngOf, type Files } from '../support/fixtures.ts'
import { paint } from '../support/sprites.ts'
import { DESCRIPTORS, FLAT, hash, PAGE_PNG, unity, UNITY_SPRITE } from './import/samples.ts'

const SINGLE = { count: 1, 'shadow.offset': [5, -3], 'shadow.softness': 2 }
const SCATTERED = { count: 30, 'scatter.size': 4, 'shadow.offset': [-3, 2], 'shadow.softness': 2 }

const open = (folder: string, ...inputs: string[]) => openProject({ inputs, folder, appFolder: 'presets' })
const sceneOf = (project: Project) => plannerOf(project).scene() as SpriteScene

async function roundTrip(folder: string, inputs: string[], patch: Record<string, unknown>) {
  const opened = await open(folder, ...inputs)
  const source = { ...opened, preset: setParams(opened.preset, patch) }
  const out = folderWith({})
  const files = bakeSprites(source)
  writeFiles(out(), files, [], false)
  const [baked, padded] = [await open(out(), 'pre-baked.preset.json'), await open(out(), 're-padded.preset.json')]
  const text = (name: string) => readFileSync(out(name), 'utf8')
  return { source, baked, padded, names: files.map(({ name }) => name), text }
}

function bakeFiles(files: Files, patch: Record<string, unknown> = SINGLE, inputs = Object.keys(files).slice(0, 1)) {
  return roundTrip(folderWith(files)(), inputs, patch)
}

/** The bytes that the GPU gets for each frame's visible texels, by place from the sprite's middle, with its mip phase. */
function shown({ pages, packedFrames }: GpuAtlas, cell: number) {
  const images = pages.map((page) => texelsOf(page.levels()[0]))
  return packedFrames.map(({ frame, art }) => {
    const { x, y, width, height } = rectOf(art)
    const { rect, sourceSize, trim, rotation } = frame
    const [toX, toY] = pageVector(frame, [sourceSize.width / 2 - trim.x, sourceSize.height / 2 - trim.y])
    const middleX = rect.x + (rotation === 'clockwise' ? rect.width : 0) + toX
    const middleY = rect.y + (rotation === 'counterclockwise' ? rect.height : 0) + toY
    let digest = 0
    for (let row = y; row < y + height; row++) {
      for (let column = x; column < x + width; column++) {
        const texel = images[frame.page][row * pages[frame.page].width + column]
        if (texel !== 0)
          digest = Math.imul(digest ^ texel, 16777619) + 2 * (column - middleX) + 8191 * 2 * (row - middleY)
      }
    }
    return [frame.name, rotation, digest, ...[middleX, middleY].map((at) => ((at % cell) + cell) % cell)]
  })
}

/** From the first texel of the art to the pivot. */
function pivotsOf(atlas: Atlas) {
  return atlas.frames.map((frame: Frame) => {
    const { width, data } = uprightImage(atlas, frame)
    const first = data.findIndex((value, i) => i % 4 === 3 && value > 0) >> 2
    const { pivot, sourceSize, trim } = frame
    const [x, y] = [trim.x + (first % width), trim.y + Math.floor(first / width)]
    return (
      pivot &&
      first >= 0 &&
      [pivot.x * sourceSize.width - x, pivot.y * sourceSize.height - y].map((at) =>
        at.toFixed(2).replace('-0.00', '0.00'),
      )
    )
  })
}

function expectAsPreviewed({ source, baked, padded }: Awaited<ReturnType<typeof roundTrip>>) {
  const [scene, art] = [sceneOf(source), source.art!]
  const { reach } = mipShadow(scene, null)
  expect(shown(paddedAtlas(sceneOf(baked), reach), reach.spriteCell)).toEqual(
    shown(makingPaintedAtlas(scene).finish(), reach.spriteCell),
  )
  const { cell } = reach.shadow!
  expect(shown(paddedAtlas(sceneOf(padded), reach), cell)).toEqual(shown(paddedAtlas(scene, reach), cell))
  for (const again of [baked, padded]) {
    expect([sceneOf(again).scale, sceneOf(again).atlasAsIs]).toEqual([scene.scale, true])
    expect(again.art!.animations).toEqual(art.animations)
    expect(again.art!.sources.slice(0, art.sources.length)).toMatchObject(art.sources.map(({ format }) => ({ format })))
    const findings = [...again.findings, ...plannerOf(again).review(again.preset.techniques)]
    expect(
      findings.filter(
        ({ code }) => !['shadows-stack', 'polygon-packing', 'frames-empty', 'compression-lost'].includes(code),
      ),
    ).toEqual([])
  }
  // Colour under zero alpha and the number of pages are the source's own.
  const ownFaults = new Set(
    checkSprites(source).map(({ code, subject }) => /^(hidden-colour|batch)/.test(code) && code + subject),
  )
  expect(checkSprites(padded).filter(({ code, subject }) => !ownFaults.has(code + subject))).toEqual([])
  const pivots = pivotsOf(art)
  expect(pivotsOf(padded.art!).map((pivot, i) => pivots[i] && pivot)).toEqual(pivots)
}

const SPRITE_FRAMES = `[gd_resource type="SpriteFrames" format=3]

[ext_resource type="Texture2D" uid="uid://abc" path="res://art/page.png" id="1"]
[ext_resource type="Texture2D" path="res://whole.png" id="2"]

[sub_resource type="AtlasTexture" id="a"]
atlas = ExtResource("1")
region = Rect2(1, 1, 3, 2)

[resource]
animations = [{"frames": [{"duration": 2.0, "texture": SubResource("a")}, {"texture": ExtResource("2")}], "name": &"run"}]
`
const LONE = pngOf(picture('abc', 'd.f'))
const OUTLINED = `${UNITY_SPRITE}
      border: {x: 1, y: 0, z: 0, w: 0}
      outline:
      - - {x: -1, y: 1}
        - {x: 1, y: 1}
      spriteID: 0123abc`
const INPUTS: [string, Files, string[]?][] = [
  ...DESCRIPTORS.map(([name, , , text]): [string, Files] => [name, { [name]: text, 'page.png': PAGE_PNG }]),
  ['a sliced Unity texture', { 'page.png.meta': unity(2, OUTLINED), 'page.png': PAGE_PNG }],
  ['a single Unity sprite', { 'page.png.meta': unity(1), 'page.png': PAGE_PNG }],
  ['SpriteFrames', { 'run.tres': SPRITE_FRAMES, 'art/page.png': PAGE_PNG, 'whole.png': LONE }],
  ['a lone image', { 'hero.png': LONE }],
  ['loose images', { 'a.png': LONE, 'b.png': PAGE_PNG }, ['.']],
]

describe.each([
  ['alone', SINGLE],
  ['scattered', SCATTERED],
  ['turning', { ...SCATTERED, 'motion.turn': 40 }],
])('baked %s', (_, patch) => {
  test.each(INPUTS)('%s opens again as it was previewed', async (_name, files, inputs) => {
    expectAsPreviewed(await bakeFiles(files, patch, inputs))
  })
})

describe('what is kept', () => {
  test('a lone image stays an image, and loose ones get a descriptor', async () => {
    const preBaked = ({ names }: { names: string[] }) => names.filter((name) => name.startsWith('pre-baked/'))
    expect(preBaked(await bakeFiles({ 'hero.png': LONE }))).toEqual(['pre-baked/hero.png'])
    const loose = await bakeFiles({ 'set/a.png': LONE, 'set/b.png': LONE }, SINGLE, ['set'])
    expect(loose.baked.art!.sources.map(({ format }) => format)).toEqual(['texturepacker-json-hash'])
  })

  test("JSON's unknown fields, pivots, source sizes and animations", async () => {
    const entry = { ...FLAT, duration: 80, pivot: { x: 0.25, y: 1 } }
    const text = hash({ a: entry }, { layers: ['ink'] }, { animations: { idle: ['a'] } })
    const again = JSON.parse((await bakeFiles({ 'a.json': text, 'page.png': PAGE_PNG })).text('pre-baked/a.json'))
    const { duration, pivot, sourceSize } = entry
    expect(again).toMatchObject({
      frames: { a: { duration, pivot, sourceSize } },
      meta: { layers: ['ink'] },
      animations: { idle: ['a'] },
    })
  })

  test("Unity's ids and borders, but no outline that would cut the shadow", async () => {
    const { text, padded } = await bakeFiles({ 'page.png.meta': unity(2, OUTLINED), 'page.png': PAGE_PNG })
    const { width, height } = padded.art!.frames[0].rect
    const [x, y] = [(width - 3) / 2, (height - 2) / 2]
    expect(text('re-padded/page.png.meta')).toContain(
      `      border: {x: ${x + 1}, y: ${y}, z: ${x}, w: ${y}}\n      outline: []\n      spriteID: 0123abc\n`,
    )
  })

  test("Unity's size limit grows with the page", async () => {
    const meta = `${unity(2, UNITY_SPRITE)}  maxTextureSize: 16\n`
    const { text, padded } = await bakeFiles({ 'page.png.meta': meta, 'page.png': PAGE_PNG })
    const { width, height } = padded.art!.pages[0].image
    expect(Math.max(width, height)).toBeGreaterThan(16)
    expect(Number(/maxTextureSize: (\d+)/.exec(text('re-padded/page.png.meta'))![1])).toBeGreaterThanOrEqual(
      Math.max(width, height),
    )
  })

  test('Godot is led to the new image, and not to the old one by its path or UID', async () => {
    const { text } = await bakeFiles({ 'run.tres': SPRITE_FRAMES, 'art/page.png': PAGE_PNG, 'whole.png': LONE })
    expect(text('pre-baked/run.tres')).toContain('[ext_resource type="Texture2D" path="page.png" id="1"]')
    expect(text('pre-baked/run.tres')).toContain('"duration": 2.0')
  })

  test.each([false, true])('the exact texels where no shadow falls (premultiplied: %s)', async (pma) => {
    // Faint texels lose their colour when premultiplied, and clear ones all of it.
    const image = paint(4, 4, (x, y) => (pma ? [x, y, 1, 9] : [201, 77, 13 * x, y]))
    const files = { 'a.atlas': `a.png\nsize:4,4\npma:${pma}\nhero\nbounds:0,0,4,4\n`, 'a.png': pngOf(image) }
    const { baked, padded } = await bakeFiles(files, {
      count: 1,
      'shadow.offset': [6, 0],
      'shadow.softness': 0,
      'shadow.opacity': 1,
      'shadow.color': '#ff0000',
    })
    const [inBaked, inPadded] = [baked, padded].map(({ art }) => {
      const { trim } = art!.frames[0]
      const { data, width } = uprightImage(art!, art!.frames[0])
      return (x: number, y: number) => Array.from(data.subarray(4 * ((y - trim.y) * width + x - trim.x))).slice(0, 4)
    })
    expect([paint(4, 4, inBaked), paint(4, 4, inPadded)]).toEqual([image, image])
    expect([inBaked(7, 3), baked.art!.pages[0].premultiplied]).toEqual([pma ? [9, 0, 0, 9] : [255, 0, 0, 3], pma])
  })

  test('frames that could not be read are not left pointing at other texels', async () => {
    const text = 'page.png\nsize:10,6\na\nbounds:1,1,3,2\nb\nbounds:5,1,2,3\nrotate:180\n'
    await expect(bakeFiles({ 'a.atlas': text, 'page.png': PAGE_PNG })).rejects.toThrow(
      /a\.atlas: frames turned by 180°/,
    )
  })
})

const corpus = process.env.SHADOWBENCH_CORPUS
const manifest = corpus
  ? (JSON.parse(readFileSync(join(corpus, 'manifest.json'), 'utf8')) as { path: string; kind: string }[])
  : []

test.skipIf(!corpus).each(manifest.filter(({ kind }) => kind === 'atlas').map(({ path }) => path))(
  '%s opens again as it was previewed',
  async (path) =>
    expectAsPreviewed(
      await roundTrip(corpus!, [path], { count: 50, 'texture.mipmaps': true, 'texture.format': 'rgba8' }),
    ),
  30_000,
)
