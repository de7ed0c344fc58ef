import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { blankImage } from '../../../core/base/image.ts'
import { storagesOf } from '../../../core/frame/memory.ts'
import { getParam, setParams } from '../../../core/preset/params.ts'
import { tierParams } from '../../../core/run/cases.ts'
import { spriteSceneOf } from '../../../core/run/frame-planner.ts'
import { openProject } from '../../../main/import/project.ts'
import { packPreset } from '../../../main/store/presets-pack.ts'
import { pngOf, type Files } from '../../support/fixtures.ts'
import { planOf } from '../../support/sprites.ts'
import {
  asset,
  document,
  gameObject,
  instance,
  link,
  listOf,
  unityFile,
  unityRequest,
  vector,
} from '../../support/unity-scenes.ts'
import { guid, spriteAtlas, textureMeta } from './unity-samples.ts'

type Fields = Record<string, string | number>

const PER_UNIT = '  spritePixelsToUnits: 10\n'
const blank = (width: number, height: number) => pngOf(blankImage({ width, height }))
const ART = {
  'a.png': blank(20, 10),
  'a.png.meta': textureMeta(1, {
    filter: 0,
    more: `${PER_UNIT}  alignment: 6\n  spriteBorder: {x: 5, y: 0, z: 5, w: 0}\n`,
  }),
  'sheet.png': blank(20, 10),
  'sheet.png.meta': textureMeta(2, {
    filter: 0,
    more: PER_UNIT,
    slices: [
      ['left', -5, 0, 0, 10, 10],
      ['right', 6, 10, 0, 10, 10],
    ],
  }),
}
const [WHOLE, LEFT, RIGHT] = [
  [21300000, 1],
  [-5, 2],
  [6, 2],
].map(([id, digit]) => `{fileID: ${id}, guid: ${guid(digit)}, type: 3}`)
/** A unit is 100 pixels, and the world's origin lies at 960, 540. */
const CAMERA = { orthographic: 1, 'orthographic size': 5.4 }

const QUALITY =
  'name: Low\n    pixelLightCount: 0\n    shadows: 0\n    shadowResolution: 0\n    shadowProjection: 1\n    shadowCascades: 1\n    shadowDistance: 20'

let nextId = 100
const sprite = (name: string, fields: Fields = {}, Transform: Fields = {}) =>
  gameObject((nextId += 10), name, { Transform, SpriteRenderer: { m_Sprite: WHOLE, ...fields } })
const at = (x: number, y: number, z = 0) => ({ m_LocalPosition: vector(x, y, z) })
const settings = (name: string, type: string, fields: Fields) => ({
  [`ProjectSettings/${name}.asset`]: unityFile(document(type, 1, fields)),
})

async function open(objects: string[], { assets = {} as Files, others = {} as Files, camera = CAMERA as Fields } = {}) {
  const scene = unityFile(gameObject(10, 'Camera', { Transform: at(0, 0, -10), Camera: camera }), ...objects)
  const { path, root } = unityRequest({ ...ART, ...assets, 'Level.unity': scene }, others)
  const project = await openProject({ inputs: [path], folder: root!, appFolder: '' })
  const drawn = spriteSceneOf(project)
  return {
    ...project,
    root: root!,
    scene: drawn,
    ids: drawn.sprites.map(({ id }) => id),
    centres: drawn.sprites.map(({ centerPx }) => centerPx),
  }
}

test('a sprite stands on its pivot, at its pixels per unit, with its flip, tint and filter', async () => {
  const { scene } = await open([
    sprite('plain', {}, at(1, 2)),
    sprite('flipped', { m_FlipX: 1, m_Color: '{r: 1, g: 0, b: 0, a: 0.5}' }),
  ])
  expect(scene.sprites).toMatchObject([
    { centerPx: [1160, 290], scale: 10, flipped: false, radians: 0, casts: true },
    { centerPx: [860, 490], flipped: true, radians: 0, tint: [1, 0, 0], alpha: 0.5 },
  ])
  expect([scene.filter, scene.view.texture.mipmaps]).toEqual(['nearest', false])
})

test('sorting layers, orders, distances and sorting groups decide the order', async () => {
  const layers = listOf(['name: Back\n    uniqueID: 4294967290', 'name: Default\n    uniqueID: 0'])
  const objects = [
    sprite('high', { m_SortingOrder: 5 }),
    gameObject(50, 'group', { SortingGroup: { m_SortingOrder: 1 } }),
    sprite('grouped front', { m_SortingOrder: 9 }, { m_Father: link(51) }),
    sprite('grouped back', { m_SortingOrder: -9 }, { m_Father: link(51) }),
    sprite('near', {}, at(0, 0, -1)),
    sprite('far', {}, at(0, 0, 1)),
    sprite('behind the camera', {}, at(0, 0, -20)),
    sprite('back', { m_SortingLayerID: -6, m_SortingOrder: 99 }),
  ]
  const { ids } = await open(objects, { others: settings('TagManager', 'TagManager', { m_SortingLayers: layers }) })
  expect(ids).toEqual(['back', 'far', 'near', 'grouped back', 'grouped front', 'high'])
})

test('a custom sort axis puts what is lower in front', async () => {
  const others = settings('GraphicsSettings', 'GraphicsSettings', {
    m_TransparencySortMode: 3,
    m_TransparencySortAxis: vector(0, 1, 0),
  })
  expect((await open([sprite('low', {}, at(0, -1)), sprite('high', {}, at(0, 1))], { others })).ids).toEqual([
    'high',
    'low',
  ])
})

test('a sprite atlas makes one batch of what are otherwise three', async () => {
  const objects = [WHOLE, LEFT, WHOLE].map((m_Sprite, m_SortingOrder) => sprite('s', { m_Sprite, m_SortingOrder }))
  const assets = spriteAtlas(2, 'Main', [
    [2800000, 1],
    [2800000, 2],
  ])
  const draws = async (options: Parameters<typeof open>[1]) =>
    planOf((await open(objects, options)).scene, 'none')[0].draws.length
  const off = settings('EditorSettings', 'EditorSettings', { m_SpritePackerMode: 0 })
  expect([await draws({}), await draws({ assets }), await draws({ assets, others: off })]).toEqual([3, 1, 3])
})

test("a tile map is drawn on its grid, with a prefab's overrides, and casts nothing", async () => {
  const tile = (x: number, index: number) => `first: ${vector(x, 1, 0)}\n    second:\n      m_TileSpriteIndex: ${index}`
  const Tilemap = {
    m_Tiles: listOf([tile(0, 0), tile(-1, 1)]),
    m_TileSpriteArray: listOf([LEFT, RIGHT].map((data) => `m_RefCount: 1\n    m_Data: ${data}`)),
  }
  const prefab = unityFile(
    gameObject(1, 'map', { Tilemap, TilemapRenderer: {}, Grid: { m_CellSize: vector(2, 1, 0) } }),
  )
  const changes: [number, string, number][] = [
    [3, 'm_Tiles.Array.size', 3],
    [3, 'm_Tiles.Array.data[2].first.x', 2],
  ]
  const { scene, centres } = await open([instance(70, 'Map.prefab', { changes })], { assets: { 'Map.prefab': prefab } })
  expect(centres).toEqual([
    [860, 390],
    [1060, 390],
    [1460, 390],
  ])
  expect(scene.sprites.map(({ frame, casts }) => `${scene.atlas.frames[frame].name} ${casts}`)).toEqual([
    'right false',
    'left false',
    'right false',
  ])
})

test.each([
  ['sliced', 1, [50, 250, 50]],
  ['tiled', 2, [50, 100, 100, 50, 50]],
])('a %s sprite keeps its borders', async (_, m_DrawMode, widths) => {
  const { scene } = await open([sprite('bar', { m_DrawMode, m_Size: vector(3.5, 1) })])
  const widthOf = ({ frame, scale, stretch }: (typeof scene.sprites)[0]) =>
    scene.atlas.frames[frame].rect.width * scale * stretch[0]
  expect(scene.sprites.map(widthOf)).toEqual(widths)
})

test('Max Size shrinks the texture and not the sprite, and a perspective camera shrinks what is far', async () => {
  const assets = {
    'a.png': blank(48, 24),
    'a.png.meta': textureMeta(1, { usual: 'maxTextureSize: 32', more: PER_UNIT }),
  }
  const { scene } = await open([sprite('a', {}, at(0, 0, 0.8))], { assets, camera: { 'field of view': 90 } })
  expect([scene.atlas.pages[0].image.width, scene.sprites[0].scale * 32]).toEqual([32, 240])
})

test("the project's orientation and colour space are taken", async () => {
  const others = {
    ...settings('ProjectSettings', 'PlayerSettings', { defaultScreenOrientation: 0, m_ActiveColorSpace: 1 }),
    ...settings('QualitySettings', 'QualitySettings', { m_QualitySettings: listOf([QUALITY]) }),
  }
  expect(tierParams((await open([sprite('a')], { others })).preset)).toMatchObject({
    screen: [1080, 1920],
    colorSpace: 'linear',
  })
})

test("a portrait game's bundle is seen as its project is", async () => {
  const others = settings('ProjectSettings', 'PlayerSettings', { defaultScreenOrientation: 0, m_ActiveColorSpace: 1 })
  const { preset, root, level } = await open([sprite('a'), sprite('aside', {}, at(8, 0))], { others })
  writeFileSync(join(root, 'a.shadowbench'), await packPreset(preset, root))
  const again = await openProject({ inputs: ['a.shadowbench'], folder: root, appFolder: '' })
  expect(again.level!.params.layout).toEqual(level!.params.layout)
  expect(again.findings.map(({ code }) => code)).not.toContain('import-settings-unread')
})

test('a sheet never shrinks to its frames in view, and a saved layout with a frame that is gone is taken again', async () => {
  const assets = { 'sheet.png': blank(200, 10) }
  const { scene, preset, root } = await open([sprite('a', { m_Sprite: LEFT })], { assets })
  expect(storagesOf(planOf(scene, 'one-pass'))[0].width).toBe(200)
  const stale = setParams(preset, { 'layout.a.frame': 'right' })
  const again = await openProject({ inputs: [], folder: root, appFolder: '', preset: stale })
  expect(getParam(again.preset, 'layout.a.frame')).toBe('left')
})

test('what cannot be drawn is named, and the rest opens', async () => {
  const objects = [
    sprite('a'),
    sprite('gone', { m_Sprite: asset('gone.png', 1) }),
    sprite('cut', { m_Sprite: LEFT }),
    sprite('masked', { m_MaskInteraction: 1 }),
  ]
  const { ids, findings } = await open(objects, { assets: { 'sheet.png': ART['sheet.png'].subarray(0, 40) } })
  expect(ids).toEqual(['a'])
  expect(findings.flatMap(({ tally }) => tally ?? [])).toEqual([
    { count: 2, noun: 'missing file' },
    { count: 1, noun: 'unsupported object' },
  ])
})

test('no numbers in one renderer keep the others from being drawn', async () => {
  const number = fc.constantFrom(0, -1, 1, 2, 1e-9, 0.3, 3e4, 1e30, -1e30)
  for (const [mode, width, height, x, y, z, turn] of fc.sample(fc.array(number, { minLength: 7, maxLength: 7 }), {
    seed: 1,
    numRuns: 80,
  })) {
    const pose = { m_LocalScale: vector(x, y, 1), m_LocalRotation: vector(0, turn, z, 1) }
    const odd = sprite('odd', { m_DrawMode: mode, m_Size: vector(width, height) }, pose)
    expect((await open([sprite('a'), odd])).ids).toContain('a')
  }
})
