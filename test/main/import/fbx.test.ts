import { deflateSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { FileSet } from '../../../main/import/file-set.ts'
import { importModel } from '../../../main/import/model/model.ts'
import { readAsset } from '../../../main/import/model/read-asset.ts'
import {
  cluster,
  fbx,
  FBX_FORMS,
  geometry,
  layer,
  properties,
  thing,
  type FbxOptions,
  type FbxRecord,
  type Thing,
} from '../../support/fbx.ts'
import { folderWith, pngOf } from '../../support/fixtures.ts'
import { atCorners, cornersOf, rounded, SQUARE } from '../../support/models.ts'
import { codesOf, CORNERS, LEAF, oldFbx, openModel, sampleFbx } from './model-samples.ts'

const SAIL = geometry([0, 0, 0, 1, 0, 0, 0, 0, 3], [[0, 1, 2]])
const shown = (own = {}, ...links: Thing['links']) => thing('Model sail Mesh', own, [], ...links)
const opened = (models: Thing[], options?: FbxOptions) => openModel({ 'a.fbx': fbx('wide', models, options) })
const modelOf = async (models: Thing[], options?: FbxOptions) => (await opened(models, options)).model
const card = (...layers: FbxRecord[]) => geometry(SQUARE, [[0, 1, 2, 3]], layers)

describe.each(FBX_FORMS)('the %s form', (form) => {
  test('gives its mesh, its embedded texture, its light and its camera', async () => {
    const all = await openModel({ 'a.FBX': sampleFbx(form) })
    const { model } = all
    expect([cornersOf(model), model.images, codesOf(all)]).toEqual([CORNERS, [LEAF], ['cutout-assumed']])
    expect(atCorners(model, 'uv').slice(0, 3)).toEqual(['0 1', '0 1', '1 0'])
    expect([model.nodes, model.lights, model.cameras].map(([{ id }]) => id)).toEqual(['лист', 'lamp', 'view'])
  })

  test('takes properties of one byte, and arrays of 64-bit integers', async () => {
    const shape = thing('Geometry shape Mesh', {}, [
      ['Vertices', [Float64Array.from(SQUARE)]],
      ['PolygonVertexIndex', [BigInt64Array.of(0n, 1n, 2n, ~3n)]],
    ])
    const file = fbx(form, [shown({ Mute: Int8Array.of(0) }, shape), shown({ Show: Int8Array.of(0) }, SAIL)])
    expect(cornersOf((await openModel({ 'a.fbx': file })).model)).toEqual(CORNERS)
  })

  test('comes in metres with y up', async () => {
    const axes = { UpAxis: 2, UpAxisSign: 1, FrontAxis: 1, FrontAxisSign: -1, CoordAxis: 0, CoordAxisSign: 1 }
    const corners = async (settings: FbxOptions['settings']) =>
      cornersOf((await openModel({ 'a.fbx': fbx(form, [shown({}, SAIL)], { settings }) })).model)
    expect(await corners({ OriginalUpAxis: 2, UnitScaleFactor: 1 })).toEqual(['0 0 0', '0.01 0 0', '0 0 0.03'])
    expect(await corners({ ...axes, UnitScaleFactor: 254 })).toEqual(['0 0 0', '2.54 0 0', '0 7.62 0'])
  })
})

test.each(['text', 'binary'] as const)('version 6, as %s, has its mesh, texture, light and animation', async (form) => {
  const path = folderWith({ 'a.fbx': oldFbx(form), 'leaf.png': pngOf(LEAF) })('a.fbx')
  const [{ model }, { nodes }] = [await importModel(path), await readAsset(path, new FileSet(), [])]
  expect([cornersOf(model), model.images, model.lights[0].kind]).toEqual([CORNERS, [LEAF], 'directional'])
  expect(nodes.map(({ isAnimated }) => isAnimated)).toEqual([true, false])
})

test.each([
  ['a byte order mark and CRLF', (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
  ['comments among its numbers', (text: string) => text.replaceAll('\n,', ' ; a note: 1, 2\n,')],
  ['UTF-16', (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
])('text reads the same with %s', async (_, saved) => {
  const [clean, other] = await Promise.all(
    [sampleFbx('text'), saved(sampleFbx('text').toString())].map((file) => openModel({ 'a.fbx': file })),
  )
  expect(other.model).toEqual(clean.model)
})

describe('placing', () => {
  const ACTIVE = { RotationActive: 1 }
  test.each<[object, string]>([
    [{ 'Lcl Translation': [1, 2, 3], 'Lcl Scaling': [2, 1, 1], 'Lcl Rotation': [0, 0, 90] }, '1 4 3'],
    [{ 'Lcl Rotation': [90, 0, 90] }, '0 1 0'],
    [{ 'Lcl Rotation': [90, 0, 90], RotationOrder: 5, ...ACTIVE }, '0 0 1'],
    [{ 'Lcl Rotation': [0, 0, 90], PreRotation: [90, 0, 0], ...ACTIVE }, '0 0 1'],
    [{ 'Lcl Rotation': [90, 0, 0], PostRotation: [0, 0, 90], ...ACTIVE }, '0 0 -1'],
    [{ PreRotation: [0, 0, 90] }, '1 0 0'],
    [{ PreRotation: [0, 0, 90], RotationSpaceForLimitOnly: 1, ...ACTIVE }, '1 0 0'],
    [{ 'Lcl Rotation': [0, 0, 90], RotationPivot: [3, 0, 0], RotationOffset: [0, 0, 5] }, '3 -2 5'],
    [{ 'Lcl Scaling': [2, 2, 2], ScalingPivot: [3, 0, 0], ScalingOffset: [0, 0, 5] }, '-1 0 5'],
  ])('%j takes 1 0 0 to %s', async (own, expected) => {
    expect(cornersOf(await modelOf([shown(own, SAIL)]))[1]).toBe(expected)
  })

  test('a geometric transform moves a mesh and not its children, which share its part', async () => {
    const own = { 'Lcl Translation': [0, 0, 5], GeometricTranslation: [7, 0, 0], GeometricRotation: [0, 0, 90] }
    const model = await modelOf([shown({ ...own, GeometricScaling: [2, 2, 2] }, SAIL, shown({}, SAIL))])
    expect([cornersOf(model)[1], cornersOf(model)[4], model.parts.length]).toEqual(['7 2 5', '1 0 5', 1])
  })

  test.each([
    [0, '2 2 0'],
    [1, '2 3 0'],
    [2, '2 1 0'],
  ])('a turned child of a stretched parent, with InheritType %d, takes 1 0 0 to %s', async (InheritType, expected) => {
    const child = shown({ InheritType, 'Lcl Translation': [1, 0, 0], 'Lcl Rotation': [0, 0, 90] }, SAIL)
    const parent = thing('Model parent Null', { 'Lcl Scaling': [2, 3, 1] }, [], child)
    expect(cornersOf(await modelOf([parent]))[1]).toBe(expected)
  })

  test("scale compensation undoes the parent's scale and no other", async () => {
    const scaled = (by: number, InheritType: number, child: Thing) =>
      thing('Model bone LimbNode', { InheritType, 'Lcl Scaling': [by, by, by] }, [], child)
    const hand = shown({ InheritType: 2, 'Lcl Translation': [0, 1, 0] }, SAIL)
    for (const type of [0, 1]) {
      expect(cornersOf(await modelOf([scaled(5, 1, scaled(2, type, hand))]))[1]).toBe('5 10 0')
    }
  })

  test('an LOD group shows its finest level, and what is left out is named', async () => {
    const levels = ['fine', 'coarse'].map((name) => thing(`Model ${name} Mesh`, {}, [], SAIL))
    const vase = thing('Model vase NurbsSurface', {}, [], thing('Geometry vase NurbsSurface'))
    const { model, findings } = await opened([
      thing('Model tree LodGroup', {}, [], thing('NodeAttribute tree LodGroup'), ...levels),
      vase,
    ])
    expect([model.nodes.map(({ id }) => id), findings.map(({ message }) => message)]).toEqual([
      ['fine'],
      ['NURBS and patch surfaces were left out: vase.', 'Coarser levels of detail were left out: coarse.'],
    ])
  })

  test('levels of detail and collision shapes are also known by their names', async () => {
    const names = ['rock_LOD0', 'rock_LOD1', 'UCX_rock_01', 'stump_LOD1']
    const { model, findings } = await opened(names.map((name) => thing(`Model ${name} Mesh`, {}, [], SAIL)))
    expect([model.nodes.map(({ id }) => id), findings.map(({ message }) => message)]).toEqual([
      ['rock_LOD0', 'stump_LOD1'],
      ['Coarser levels of detail were left out: rock_LOD1.', 'Collision shapes were left out: UCX_rock_01.'],
    ])
  })

  test('a model that is its own ancestor is placed once', async () => {
    const loop = shown({}, SAIL)
    loop.links.push(thing('Model link Null', {}, [], loop))
    expect((await modelOf([loop])).nodes).toHaveLength(1)
  })

  test('a skin takes the pose of its joints, with more than four weights, and other points follow the model', async () => {
    const joints = [1, 2, 3, 4, 10].map((z) => thing('Model bone LimbNode', { 'Lcl Translation': [0, 2, z] }))
    const skin = thing('Deformer skin Skin', {}, [], ...joints.map((joint) => cluster(joint, { 1: 0.2 }, -2)))
    const shape = geometry(SQUARE, [[0, 1, 2]], [], skin)
    const model = await modelOf([shown({ 'Lcl Translation': [9, 0, 0] }, shape), ...joints])
    expect(cornersOf(model)).toEqual(['9 0 0', '1 0 4', '10 1 0'])
  })
})

describe('the tree', () => {
  const assetOf = (...models: Thing[]) => {
    const file = fbx('wide', models, { settings: { UnitScaleFactor: 1 } })
    return readAsset(folderWith({ 'a.fbx': file })('a.fbx'), new FileSet(), [])
  }

  test("keeps each node's parent, pivot and own transform, in the file's units", async () => {
    const hand = thing('Model hand LimbNode', { 'Lcl Translation': [0, 50, 0], RotationPivot: [1, 2, 3] })
    const { nodes } = await assetOf(
      thing('Model arm Null', { 'Lcl Translation': [200, 0, 0] }, [], hand),
      shown({}, SAIL),
    )
    expect(nodes).toMatchObject([
      { name: 'arm', parent: -1, isJoint: false },
      { name: 'hand', parent: 0, isJoint: true, pivot: [1, 2, 3] },
      { name: 'sail', parent: -1, mesh: { submeshes: [{ triangles: 1 }] } },
    ])
    const places = [nodes[1].parentFromNode, nodes[1].worldFromNode].flatMap((matrix) => [...matrix].slice(12, 15))
    expect(rounded(places)).toEqual([0, 50, 0, 2, 0.5, 0])
  })

  test.each<[string, number[][], boolean]>([
    ['Lcl Rotation', [[0, 90]], true],
    ['Lcl Rotation', [[90, 90.001]], false],
    ['Lcl Translation', [[1], [2]], true],
    ['Visibility', [[0, 1]], false],
  ])('%s keyed %j is animated: %s', async (property, takes, isAnimated) => {
    const links = takes.map((keys): [string, Thing] => {
      const curve = thing('AnimationCurve x', {}, [['KeyValueFloat', [Float64Array.from(keys)]]])
      return [property, thing('AnimationCurveNode take', {}, [], ['d|X', curve])]
    })
    expect((await assetOf(shown({}, ...links))).nodes).toMatchObject([{ isAnimated }])
  })
})

describe('hidden objects', () => {
  const mesh = (name: string, own = {}, ...children: Thing[]) => thing(`Model ${name} Mesh`, own, [], SAIL, ...children)
  const idsOf = async (...models: Thing[]) => (await modelOf(models)).nodes.map(({ id }) => id)

  test.each<[object, object, string[]]>([
    [{ Visibility: 0 }, {}, ['floor']],
    [{ Visibility: 0 }, { 'Visibility Inheritance': 0 }, ['floor', 'child']],
    [{ Show: 0 }, {}, ['floor', 'child']],
  ])('a parent with %j and a child with %j leave %j', async (parent, child, ids) => {
    expect(await idsOf(mesh('floor'), mesh('parent', parent, mesh('child', child)))).toEqual(ids)
  })

  test('a display layer hides its models, and their children that are in no other', async () => {
    const own = mesh('own')
    const parent = mesh('parent', {}, mesh('child'), own)
    const layers = [parent, own].map((model, Show) => thing('CollectionExclusive it DisplayLayer', { Show }, [], model))
    const { model, findings } = await opened([parent, ...layers])
    expect([model.nodes.map(({ id }) => id), findings[0].message]).toEqual([
      ['own'],
      'Hidden objects were left out: parent, child.',
    ])
  })

  test('a file that is hidden whole in the viewport is shown', async () => {
    expect(await idsOf(mesh('table_LOD0', { Show: 0 }), mesh('table_LOD1'))).toEqual(['table_LOD0'])
  })
})

test.each([
  [0, '1 0 0'],
  [25, '1 1 0'],
  [75, '1 1 2'],
  [100, '1 0 4'],
])('a blend shape with an in-between, at %d%%, takes 1 0 0 to %s', async (DeformPercent, expected) => {
  const shape = (...shift: number[]) =>
    thing('Geometry key Shape', {}, [
      ['Indexes', [Int32Array.of(1)]],
      ['Vertices', [Float64Array.from(shift)]],
    ])
  const stops: FbxRecord = ['FullWeights', [Float64Array.of(50, 100)]]
  const channel = thing('Deformer lift BlendShapeChannel', { DeformPercent }, [stops], shape(0, 2, 0), shape(0, 0, 4))
  const morphing = geometry(SQUARE, [[0, 1, 2]], [], thing('Deformer keys BlendShape', {}, [], channel))
  expect(cornersOf(await modelOf([shown({}, morphing)]))[1]).toBe(expected)
})

test.each<[string, Thing]>([
  ['points-and-lines', geometry(SQUARE, [[0, 1]])],
  ['points-and-lines', geometry(SQUARE, [])],
  ['points-and-lines', thing('Geometry path NurbsCurve')],
  ['not-subdivided', card(['Smoothness', [3]], ['PreviewDivisionLevels', [2]])],
  ['left-out', geometry(SQUARE, [[0, 1, 2]], [], thing('Deformer cloth VertexCacheDeformer'))],
])('what is dropped gets the finding %s (%#)', async (code, shape) => {
  expect(codesOf(await opened([shown({}, SAIL), shown({}, shape)]))).toEqual([code])
})

describe('layers', () => {
  const [X, Y] = ['1 0 0', '0 1 0']
  test.each<[string, Record<string, number[]>, string[]]>([
    ['ByPolygonVertex', { Normals: [1, 0, 0, 0, 1, 0], NormalsIndex: [0, 1, 1, 1, 0, 0] }, [X, Y, Y, Y, X, X]],
    ['ByVertice', { Normals: [1, 0, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0] }, [X, Y, Y, X, Y, X]],
    ['ByPolygon', { Normals: [1, 0, 0, 0, 1, 0] }, [X, X, X, Y, Y, Y]],
  ])('normals %s', async (mapping, arrays, expected) => {
    const halves = [
      [0, 1, 2],
      [0, 2, 3],
    ]
    const model = await modelOf([shown({}, geometry(SQUARE, halves, [layer('Normal', mapping, arrays)]))])
    expect(atCorners(model, 'normal')).toEqual(expected)
  })

  test('corners that are alike share a vertex', async () => {
    const normals = layer('Normal', 'ByPolygonVertex', { Normals: Array(4).fill([0, 0, 1]).flat() })
    const model = await modelOf([shown({}, card(normals, layer('Color', 'AllSame', { Colors: [1, 0.5, 0, 1] })))])
    expect([model.parts[0].mesh.attributes.position.data.length, atCorners(model, 'color')[0]]).toEqual([
      12,
      '1 0.5 0 1',
    ])
  })

  test('each polygon has its material, and a texture its file, UV set, tiling and wrap', async () => {
    const own = { UVSet: 'second', Scaling: [2, 3, 1], Translation: [10, 20, 0], WrapModeV: 1 }
    const texture = thing('Texture leaf', own, [['FileName', ['D:\\Art\\maps\\Leaf.png']]])
    const leaf = thing('Material leaf', {}, [], ['Maya|TEX_color_map', thing('LayeredTexture all', {}, [], texture)])
    const glass = thing('Material glass', {
      DiffuseColor: [1, 0.5, 0],
      TransparentColor: [1, 1, 1],
      TransparencyFactor: 0.75,
      EmissiveColor: [0, 1, 0],
    })
    const layers = [
      layer('UV', 'AllSame', { UV: [0, 0] }, 'first'),
      layer('UV', 'AllSame', { UV: [1, 1] }, 'second'),
      layer('Material', 'ByPolygon', { Materials: [1, 0] }),
    ]
    const halves = [
      [0, 1, 2],
      [0, 2, 3],
    ]
    const template: FbxRecord = ['PropertyTemplate', ['FbxSurfacePhong'], [properties({ DiffuseFactor: 0.5 })]]
    const file = fbx('text', [shown({}, geometry(SQUARE, halves, layers), glass, leaf)], {
      definitions: [['ObjectType', ['Material'], [template]]],
    })
    const { model } = await openModel({ 'a.fbx': file, 'maps/leaf.png': pngOf(LEAF) })
    expect(atCorners(model, 'uv')[0]).toBe('12 -22')
    expect(model.materials).toMatchObject([
      { name: 'leaf', alpha: 'cutout', texture: { wrap: ['repeat', 'clamp'] } },
      { name: 'glass', alpha: 'blend', baseColor: [0.5, 0.25, 0, 0.25], emissive: [0, 1, 0] },
    ])
  })
})

describe('lights and cameras', () => {
  const fitted = (kind: string, own: object, ...links: Thing['links']) =>
    thing(
      `Model it ${kind}`,
      { 'Lcl Translation': [1, 2, 3] },
      [],
      thing(`NodeAttribute it ${kind}`, { ...own }),
      ...links,
    )

  test('a light shines down -y or at its target, and its cone is written whole', async () => {
    const spot = { LightType: 2, OuterAngle: 90, InnerAngle: 60, Intensity: 250, Color: [1, 0.5, 0] }
    const target = thing('Model target Null', { 'Lcl Translation': [1, 2, 9] })
    const all = await opened([
      shown({}, SAIL),
      fitted('Light', { ...spot, EnableFarAttenuation: 1, FarAttenuationEnd: 7 }),
      fitted('Light', { LightType: 1 }, ['LookAtProperty', target]),
      fitted('Light', { LightType: 3 }),
      target,
    ])
    const [lamp, sun] = all.model.lights
    expect(all.model.lights).toMatchObject([
      { kind: 'spot', color: [1, 0.5, 0], intensity: 2.5, range: 7, position: [1, 2, 3] },
      { kind: 'directional', intensity: 1, range: null },
    ])
    expect(rounded([...lamp.direction, lamp.innerCone, lamp.outerCone])).toEqual([0, -1, 0, 0.524, 0.785])
    expect([rounded(sun.direction), codesOf(all)]).toEqual([[0, 0, 1], ['left-out']])
  })

  test("Blender's lamps keep the ratio to its sun that its glTF has", async () => {
    const models = [shown({}, SAIL), fitted('Light', { Intensity: 100_000 }), fitted('Light', { LightType: 1 })]
    const [lamp, sun] = (await modelOf(models, { creator: 'Blender (stable FBX IO)' })).lights
    expect(lamp.intensity / sun.intensity).toBeCloseTo(54_351 / 683, 1)
  })

  test.each<[object, number, string?]>([
    [{ ApertureMode: 0, FieldOfViewY: 90 }, 1.571],
    [{ ApertureMode: 1, FieldOfView: 90 }, 0.927],
    [{ ApertureMode: 2, FieldOfView: 60 }, 1.047],
    [{ ApertureMode: 3, FocalLength: 12.7, FilmHeight: 1 }, 1.571],
    [{ ApertureMode: 3, FocalLength: 12.7, FilmWidth: 1, GateFit: 2 }, 0.927],
    [{ CameraProjectionType: 1, OrthoZoom: 2 }, 15],
    [{ CameraProjectionType: 1, OrthoZoom: 2 }, 0.5, 'Blender (stable FBX IO)'],
  ])('a camera with %j looks along +x and sees %d', async (own, expected, creator) => {
    const camera = fitted('Camera', { AspectWidth: 200, AspectHeight: 100, ...own })
    const [{ direction, up, projection }] = (await modelOf([shown({}, SAIL), camera], { creator })).cameras
    expect(rounded([...direction, ...up, Object.values(projection)[1] as number])).toEqual([1, 0, 0, 0, 1, 0, expected])
  })
})

describe('refusals', () => {
  const claiming = (claims: number, zeros = 12) =>
    thing('Geometry shape Mesh', {}, [
      ['Vertices', [Float64Array.from(SQUARE)]],
      ['PolygonVertexIndex', [{ claims, deflated: deflateSync(Buffer.alloc(zeros)) }]],
    ])
  test.each<[string, () => string | Buffer]>([
    ['this is FBX 5.8; export it as FBX 2006 or later', () => fbx('text', [], { version: 5800 })],
    ['this is FBX 5.8; export it as FBX 2006 or later', () => fbx('binary', [], { version: 5800 })],
    ['this is not FBX, or it is cut off: it has no FBX header', () => '<html>'],
    ['its scene has no triangles to draw', () => fbx('binary', [shown()])],
    ['its units or its axes make no sense', () => fbx('text', [shown({}, SAIL)], { settings: { UpAxis: 0 } })],
    ['a polygon names vertex 7, but its mesh has 4', () => fbx('text', [shown({}, geometry(SQUARE, [[0, 1, 7]]))])],
    ['its geometry unpacks to more than 1024 MiB', () => fbx('wide', [shown({}, claiming(2 ** 31))])],
    [
      'the model has at least 30,000,000 triangles; the limit is 20,000,000',
      () => fbx('wide', [shown({}, claiming(9e7))]),
    ],
    ['the FBX data is cut off or damaged', () => fbx('wide', [shown({}, claiming(3, 2 ** 24))])],
    ['the FBX data is cut off or damaged', () => `FBXVersion: 7400\n${'A: {'.repeat(100_000)}`],
  ])('%s', async (cause, file) => {
    await expect(openModel({ 'a.fbx': file() })).rejects.toMatchObject({
      name: 'InputError',
      message: `a.fbx: ${cause}`,
    })
  })
})
