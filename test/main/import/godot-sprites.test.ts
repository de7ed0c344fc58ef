import { writeFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { importLevel } from '../../../main/import/level/level.ts'
import type { SpriteParams } from '../../../core/scenes/sprites/params.ts'
import { blankImage } from '../../../core/base/image.ts'
import { folderWith, pngOf, type Files } from '../../support/fixtures.ts'
import { box, ext, node, scene, sub } from '../../support/godot-scenes.ts'

/** One pixel of the scene is one of the screen. */
const PROJECT = 'config_version=5\n[display]\nwindow/size/viewport_width=200\nwindow/size/viewport_height=100\n'
const FILES = {
  'project.godot': `${PROJECT}window/stretch/mode="viewport"\n`,
  'sheet.png': pngOf(blankImage({ width: 32, height: 16 })),
}
const ROOT = node('.', 'Node2D')
const SHEET = ext('sheet.png')
const xy = (x: number, y: number) => `Vector2(${x}, ${y})`
const ref = (id: string) => `SubResource("${id}")`
const sprite = (path: string, values = {}) =>
  node(path, 'Sprite2D', { texture: SHEET, position: xy(50, 50), ...values })

async function open(path: string) {
  const level = await importLevel(path)
  if (!('art' in level)) throw new Error('This is a 3D scene')
  const params = level.params as Pick<SpriteParams, 'layout' | 'screen'>
  const rects = new Map(level.art.frames.map(({ name, rect }) => [name, [rect.x, rect.y, rect.width, rect.height]]))
  const layout = Object.entries(params.layout).map(([id, entry]) => ({ id, ...entry, rect: rects.get(entry.frame!) }))
  return { ...level, layout, screen: params.screen, messages: level.findings.map(({ message }) => message) }
}

const read = (sections: string[], files: Files = {}) =>
  open(folderWith({ ...FILES, 'main.tscn': scene(...sections), ...files })('main.tscn'))

const PARTS = [
  sub('cut', 'AtlasTexture', { atlas: SHEET, region: 'Rect2(8, 0, 8, 8)', margin: 'Rect2(1, 0, 8, 0)' }),
  sub('walk', 'SpriteFrames', { animations: `[{"name": &"default", "frames": [{}, {"texture": ${ref('cut')}}]}]` }),
  ROOT,
  sprite('Frame', { hframes: 4, vframes: 2, frame: 6, centered: false, offset: xy(1, 2) }),
  sprite('Region', { region_enabled: true, region_rect: 'Rect2(4, 4, 8, 6)', scale: xy(2, 2), flip_v: true }),
  node('Walker', 'AnimatedSprite2D', { sprite_frames: ref('walk'), frame: 1, flip_h: true, position: xy(20, 20) }),
]

test('a sprite shows its frame, region or part of an atlas', async () => {
  expect((await read(PARTS)).layout).toMatchObject([
    { id: 'Frame', rect: [16, 8, 8, 8], position: [55, 56], casts: true },
    { id: 'Region', rect: [4, 4, 8, 6], position: [50, 50], scale: 2, flip: true },
    { id: 'Walker', rect: [8, 0, 8, 8], position: [23, 20], flip: true, rotation: 0 },
  ])
})

test('sprites are drawn by layer, z index, y and the tree, with the colours of their ancestors', async () => {
  const { layout } = await read([
    ROOT,
    node('Hud', 'CanvasLayer'),
    sprite('Hud/Heart', { z_index: -9 }),
    sprite('Bird', { z_index: 1, modulate: 'Color(1, 0, 1, 0.5)', self_modulate: 'Color(0, 1, 1, 1)' }),
    sprite('Bird/Wing', { position: xy(0, 0), show_behind_parent: true }),
    node('Field', 'Node2D', { y_sort_enabled: true }),
    sprite('Field/Near', { position: xy(50, 60) }),
    node('Field/Group', 'Node2D', { y_sort_enabled: true }),
    sprite('Field/Group/Nearest', { position: xy(50, 70) }),
    sprite('Field/Group/Far'),
    sprite('Hidden', { visible: false }),
    sprite('Hidden/Child'),
  ])
  expect(layout.map(({ id }) => id)).toEqual(['Far', 'Near', 'Nearest', 'Wing', 'Bird', 'Heart'])
  expect(layout.slice(3, 5)).toMatchObject([
    { tint: '#ff00ff', opacity: 0.5 },
    { tint: '#0000ff', opacity: 0.5 },
  ])
})

const SCROLLING = [
  ROOT,
  node('Off', 'Camera2D', { enabled: false }),
  sprite('Hero', { position: xy(1000, 500) }),
  node('Hero/Camera', 'Camera2D', { zoom: xy(2, 2), limit_left: 980, offset: xy(0, 5) }),
  node('Sky', 'ParallaxBackground'),
  node('Sky/Layer', 'ParallaxLayer', { motion_scale: xy(0.1, 0), motion_mirroring: xy(60, 0) }),
  sprite('Sky/Layer/Cloud'),
]

test('the camera zooms and keeps to its limits, and a parallax layer lags and repeats', async () => {
  expect((await read(SCROLLING)).layout).toMatchObject([
    { id: 'Cloud', position: [24, 100], scale: 2, casts: false },
    { id: 'Cloud (2)', position: [144, 100] },
    { id: 'Hero', position: [40, 40], scale: 2 },
  ])
})

test.each([
  ['window/stretch/mode="canvas_items"', [1920, 960], 0],
  ['window/stretch/mode="canvas_items"\nwindow/stretch/aspect="expand"', [1920, 1080], 0],
  ['window/stretch/mode="viewport"\nwindow/stretch/scale=2.0', [100, 50], 0],
  ['', [1920, 960], 1],
])('%j is drawn at %j', async (settings, screen, guesses) => {
  const level = await read([ROOT, sprite('A', { position: xy(9, 9) })], { 'project.godot': `${PROJECT}${settings}\n` })
  expect(level.screen).toEqual(screen)
  expect(level.findings.filter(({ code }) => code === 'view-guessed')).toHaveLength(guesses)
})

test('a scene with no camera that lies outside the viewport is centred, with a finding', async () => {
  const { layout, messages } = await read([ROOT, sprite('Far', { position: xy(5000, -300) })])
  expect(layout[0].position).toEqual([100, 50])
  expect(messages).toContainEqual(expect.stringContaining('the view is centred on its sprites'))
})

// A plain tile, a transposed and flipped one, a tile that the set lacks, and a scene.
const CELLS = new Uint16Array([4, 0, 0, 1, 0, 0, 4, 1, 0, 1, 0, 0x5000, 5, 0, 0, 3, 0, 0, 6, 0, 1, 0, 0, 2])
const COIN = { 'coin.tscn': scene(sprite('.', { position: xy(1, 0) })) }
const tiles = (type: string, values: object) => [
  sub('atlas', 'TileSetAtlasSource', {
    texture: SHEET,
    texture_region_size: xy(8, 8),
    separation: xy(2, 0),
    '1:0/0': 0,
  }),
  sub('scenes', 'TileSetScenesCollectionSource', { 'scenes/2/scene': ext('coin.tscn') }),
  sub('set', 'TileSet', { tile_shape: 1, tile_size: xy(16, 8), 'sources/0': ref('atlas'), 'sources/1': ref('scenes') }),
  ROOT,
  node('Map', type, { tile_set: ref('set'), ...values }),
]
const LAYER = tiles('TileMapLayer', { tile_map_data: `PackedByteArray(0, 0, ${new Uint8Array(CELLS.buffer).join()})` })

test.each([
  ['TileMapLayer', LAYER],
  [
    'TileMap',
    tiles('TileMap', { format: 2, 'layer_0/tile_data': `PackedInt32Array(${new Int32Array(CELLS.buffer).join()})` }),
  ],
])('a %s places isometric, turned and scene tiles', async (_, sections) => {
  expect((await read(sections, COIN)).layout).toMatchObject([
    { rect: [10, 0, 8, 8], position: [72, 4], rotation: 0, casts: false },
    { rect: [10, 0, 8, 8], position: [80, 8], rotation: 90, flip: false },
    { rect: [0, 0, 32, 16], position: [105, 4], casts: true },
  ])
})

test('a tile far from the camera is drawn if its texture is offset into view', async () => {
  const far = LAYER.map((section) => section.replace('1:0/0 = 0', `1:0/0 = 0\n1:0/0/texture_origin = ${xy(-900, 0)}`))
  const { layout } = await read([...far, node('Camera', 'Camera2D', { position: xy(1000, 0) })], COIN)
  expect(layout.map(({ position }) => position)).toEqual([[72, 54]])
})

test('a tile that is its own scene is refused', async () => {
  await expect(read(LAYER, { 'coin.tscn': scene(...LAYER) })).rejects.toThrow('levels of nodes; the limit is 500')
})

const BACKDROP = [
  sub('adding', 'CanvasItemMaterial', { blend_mode: 1 }),
  ROOT,
  node('Back', 'CanvasLayer', { layer: -1 }),
  node('Back/Sky', 'ColorRect', { anchor_right: 1, anchor_bottom: 0.5, color: 'Color(0, 0, 1, 1)' }),
  node('Back/Hills', 'TextureRect', { texture: SHEET, stretch_mode: 1, offset_right: 40, offset_bottom: 16 }),
  sprite('Glow', { material: ref('adding') }),
  sprite('Glow2', { material: ref('adding') }),
  node('Smoke', 'GPUParticles2D'),
  node('Score', 'Label'),
]

test('backdrops are drawn, and what is not is counted', async () => {
  const { layout, findings } = await read(BACKDROP)
  expect(layout.slice(0, 3)).toMatchObject([
    { position: [100, 25], scale: 50, stretch: [4, 1], tint: '#0000ff', casts: false },
    { rect: [0, 0, 32, 16] },
    { rect: [0, 0, 8, 16], position: [36, 8] },
  ])
  expect(findings.flatMap(({ tally }) => (tally ? `${tally.count} ${tally.noun}` : []))).toEqual([
    '1 particle system',
    '1 interface control',
    '1 custom shader',
  ])
})

test('a game in a SubViewport has its size, and a 3D scene with a crosshair stays 3D', async () => {
  const inner = [node('Frame', 'SubViewportContainer'), node('Frame/Game', 'SubViewport', { size: 'Vector2i(80, 60)' })]
  expect((await read([ROOT, ...inner, sprite('Frame/Game/Hero')])).screen).toEqual([80, 60])
  await expect(read([ROOT, box('Floor'), sprite('A'), sprite('B')])).rejects.toThrow('This is a 3D scene')
})

test.each([[PARTS], [SCROLLING], [LAYER], [BACKDROP]])(
  'odd values give a sound layout or a refusal (%#)',
  async (sections) => {
    const path = folderWith({ ...FILES, ...COIN })('main.tscn')
    const tokens = scene(...sections).split(/((?<=[ (])-?[\d.]+|true|false)/)
    const odd = fc.constantFrom('0', '-1', '0.001', '3', '1e9', '-1e39', 'nan')
    const edits = fc.array(fc.tuple(fc.nat((tokens.length - 3) / 2), odd), { minLength: 1, maxLength: 3 })
    const property = fc.asyncProperty(edits, async (changes) => {
      writeFileSync(path, tokens.map((token, i) => new Map(changes).get((i - 1) / 2) ?? token).join(''))
      const outcome = await open(path).then(
        ({ layout }) => layout.every(({ position, stretch }) => [...position!, ...stretch].every(Number.isFinite)),
        (error: Error) => error.name === 'InputError' && error.cause === undefined,
      )
      expect(outcome).toBe(true)
    })
    await fc.assert(property, { seed: 1, numRuns: 40 })
  },
)
