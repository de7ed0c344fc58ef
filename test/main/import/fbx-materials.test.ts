import { expect, test } from 'vitest'
import { fbx, geometry, thing, type Thing } from '../../support/fbx.ts'
import { pngOf } from '../../support/fixtures.ts'
import { rounded, SQUARE } from '../../support/models.ts'
import { alphasOf, codesOf, HOLES, LEAF, openModel } from './model-samples.ts'

const texture = (file: string) => thing('Texture map', {}, [['RelativeFilename', [file]]])
const [leaf, holes] = ['leaf.png', 'holes.png'].map(texture)

function opened(own: object, ...maps: [string, Thing][]) {
  const material = thing('Material paint', { ...own }, [], ...maps)
  const card = thing('Model card Mesh', {}, [], geometry(SQUARE, [[0, 1, 2, 3]]), material)
  return openModel({ 'a.fbx': fbx('binary', [card]), 'leaf.png': pngOf(LEAF), 'holes.png': pngOf(HOLES) })
}

const MAYA = { 'Maya|baseColor': [1, 1, 1] }
const MAX = { '3dsMax|Parameters|base_color': [1, 1, 1, 1] }
const MAX_GLTF = { '3dsMax|main|baseColor': [1, 1, 1, 0.25], TransparencyFactor: 0.5 }

test.each<[object, string, number]>([
  [{ Opacity: 0.25 }, 'blend', 0.25],
  [{ TransparencyFactor: 0.25 }, 'blend', 0.75],
  [{ TransparencyFactor: 1 }, 'opaque', 1],
  [{ TransparencyFactor: 1, TransparentColor: [0.5, 0.5, 0.5] }, 'blend', 0.5],
  [{ ...MAYA, 'Maya|opacity': [0.25, 0.5, 0.75] }, 'blend', 0.5],
  [{ ...MAYA, 'Maya|transmission': 1 }, 'blend', 0.2],
  [{ ...MAYA, 'Maya|mask_threshold': 0.3 }, 'cutout', 1],
  [{ ...MAX, '3dsMax|Parameters|transparency': 0.25 }, 'blend', 0.75],
  [{ ...MAX, '3dsMax|Parameters|transmission_weight': 0.5 }, 'blend', 0.5],
  [{ ...MAX_GLTF, '3dsMax|main|alphaMode': 1 }, 'opaque', 1],
  [{ ...MAX_GLTF, '3dsMax|main|alphaMode': 3 }, 'blend', 0.25],
  [{ ...MAX, '3dsMax|extension|transmission': 0.5, '3dsMax|extension|enableTransmission': 0 }, 'opaque', 1],
])('%j is %s, with an opacity of %d', async (own, alpha, opacity) => {
  const [material] = (await opened(own)).model.materials
  expect([material.alpha, rounded(material.baseColor)[3]]).toEqual([alpha, opacity])
})

test('an opacity of 0 is taken as opaque, with a finding', async () => {
  const all = await opened({ Opacity: 0 })
  expect([all.model.materials[0].alpha, codesOf(all)]).toEqual(['opaque', ['opacity-zero']])
})

test.each([
  'TransparentColor',
  'TransparencyFactor',
  'Maya|opacity',
  '3dsMax|Parameters|cutout_map',
  '3dsMax|Parameters|geometry_opacity_map',
  '3dsMax|main|opacity_map',
  '3dsMax|main|AlphaMap',
  '3dsMax|maps|texmap_opacity',
])('a map on %s cuts out', async (socket) => {
  const all = await opened({ Opacity: 0 }, ['DiffuseColor', leaf], [socket, holes])
  expect([all.model.materials[0].alpha, alphasOf(all), codesOf(all)]).toEqual(['cutout', [0, 0, 255, 255], []])
})

test('a transparency map is clear where it is white', async () => {
  const all = await opened(MAX, ['3dsMax|Parameters|transparency_map', holes])
  expect([all.model.materials[0].alpha, alphasOf(all)]).toEqual(['blend', [255, 51, 51, 51]])
})

test("3ds Max's glTF material has its colour map, its mode, its cutoff and its sides", async () => {
  const own = { '3dsMax|main|alphaMode': 2, '3dsMax|main|alphaCutoff': 0.25, '3dsMax|main|DoubleSided': 1 }
  const { model } = await opened(own, ['3dsMax|main|baseColorMap', leaf])
  expect([model.images, model.materials]).toMatchObject([
    [LEAF],
    [{ alpha: 'cutout', cutoff: 0.25, doubleSided: true }],
  ])
})

test('an OSL map is followed to its file', async () => {
  const bitmap = thing('Texture bitmap', { '3dsMax|OSLBitmap3|Filename': 'D:\\art\\leaf.png' })
  const output = thing('Texture output', {}, [], ['3dsMax|parameters|sourceMap', bitmap])
  expect((await opened(MAX, ['3dsMax|Parameters|base_color_map', output])).model.images).toEqual([LEAF])
})

test.each<[string, object, [string, Thing], string[]]>([
  ['switched off', { '3dsMax|Parameters|cutout_map_on': 0 }, ['3dsMax|Parameters|cutout_map', holes], []],
  ['procedural', {}, ['DiffuseColor', thing('Texture noise')], ['maps-left-out']],
  ['of another kind', {}, ['SpecularColor', leaf], ['maps-left-out']],
])('a map that is %s is not drawn', async (_, own, map, codes) => {
  const all = await opened(own, map)
  expect([all.model.images, codesOf(all)]).toEqual([[], codes])
})
