import { NodeIO } from '@gltf-transform/core'
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions'
import draco from 'draco3dgltf'
import fc from 'fast-check'
import { MeshoptEncoder } from 'meshoptimizer/encoder'
import { readFileSync } from 'node:fs'
import { basename } from 'node:path'
import { describe, expect, test } from 'vitest'
import { triangleCount } from '../../../core/scene/model.ts'
import { importModel } from '../../../main/import/model/model.ts'
import { sideThatFits } from '../../../main/import/model/textures.ts'
import { folderWith, pngOf, type Files } from '../../support/fixtures.ts'
import {
  accessor,
  atCorners,
  cornersOf,
  glb,
  gltf,
  gltfParts,
  rounded,
  square,
  SQUARE,
  SQUARE_UVS,
  view,
  zeros,
} from '../../support/models.ts'
import { codesOf, CORNERS, LEAF, openModel as open } from './model-samples.ts'

const FACING = accessor('VEC3', [0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1])
const QUARTER = Math.SQRT1_2

const fixture = (name: string) => readFileSync(new URL(`../../fixtures/images/${name}`, import.meta.url))
const modelOf = async (parts: object) => (await open({ 'a.glb': glb(parts) })).model
const meshOf = (...primitives: object[]) => ({ meshes: [{ primitives }] })
const six = (value: string) => Array(6).fill(value)

function textured(image: object, info: object = {}, attributes: object = {}) {
  return {
    ...meshOf(square({ TEXCOORD_0: SQUARE_UVS, ...attributes }, { material: 0 })),
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0, ...info } } }],
    textures: [{ source: 0 }],
    images: [image],
  }
}

/** Top nodes that all show the first mesh. */
const row = (names: string[]) => ({
  nodes: names.map((name) => ({ name, mesh: 0 })),
  scenes: [{ nodes: [...names.keys()] }],
})

describe('containers', () => {
  const { json, binary } = gltfParts({}, '../data/my%20mesh.bin')
  test.each<[string, Files]>([
    ['GLB', { 'a.GLB': glb() }],
    ['a data URI', { 'a.gltf': gltf() }],
    ['a byte order mark', { 'a.gltf': `\uFEFF${gltf()}` }],
    ['UTF-16', { 'a.gltf': Buffer.from(`\uFEFF${gltf()}`, 'utf16le') }],
    ['a buffer in another folder', { 'level/a.gltf': JSON.stringify(json), 'data/my mesh.bin': binary }],
    ['a bare % in a name', { 'a.gltf': JSON.stringify(gltfParts({}, '100%.bin').json), '100%.bin': binary }],
  ])('%s', async (_, files) => {
    const { model, findings, files: read } = await open(files)
    expect([cornersOf(model), findings]).toEqual([CORNERS, []])
    expect(read.map(({ path }) => basename(path))).toEqual(Object.keys(files).map((name) => basename(name)))
  })

  test.each(['Draco', 'EXT_meshopt', 'KHR_meshopt'])('%s compression', async (kind) => {
    await MeshoptEncoder.ready
    const io = new NodeIO()
      .registerExtensions([KHRDracoMeshCompression, EXTMeshoptCompression])
      .registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule(), 'meshopt.encoder': MeshoptEncoder })
    const indices = accessor('SCALAR', new Uint16Array([0, 1, 2, 0, 2, 3]))
    const document = await io.readBinary(glb(meshOf(square({}, { indices }))))
    if (kind === 'Draco') document.createExtension(KHRDracoMeshCompression).setRequired(true)
    else document.createExtension(EXTMeshoptCompression).setRequired(true)
    const text = Buffer.from(await io.writeBinary(document)).toString('latin1')
    expect(text).toMatch(/extensionsRequired/)
    const { model } = await open({ 'a.glb': Buffer.from(text.replaceAll('EXT_meshopt', kind), 'latin1') })
    expect(cornersOf(model).sort()).toEqual([...CORNERS].sort())
    expect(atCorners(model, 'normal')).toEqual(six('0 0 1'))
  })

  test('progress only rises', async () => {
    const fractions: number[] = []
    await importModel(folderWith({ 'a.glb': glb() })('a.glb'), ({ fraction }) => fractions.push(fraction))
    expect(fractions).toEqual([0, 0.75])
  })
})

describe('meshes', () => {
  test.each([
    ['a strip', 5, [0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0]],
    ['a fan', 6, SQUARE],
    ['a list', 4, CORNERS.join(' ').split(' ').map(Number)],
  ])('%s with no indices or normals faces the front', async (_, mode, positions) => {
    const model = await modelOf(meshOf({ mode, attributes: { POSITION: accessor('VEC3', positions) } }))
    expect(atCorners(model, 'normal')).toEqual(six('0 0 1'))
    expect(new Set(cornersOf(model))).toEqual(new Set(CORNERS))
  })

  test('quantized and sparse values, and normals that have no length', async () => {
    const sparse = {
      count: 1,
      indices: { bufferView: view(new Uint8Array([3])), componentType: 5121 },
      values: { bufferView: view(new Int16Array([-32767, 32767, 0])) },
    }
    const POSITION = accessor('VEC3', new Int16Array(SQUARE.map((value) => value * 32767)), {
      normalized: true,
      sparse,
    })
    const NORMAL = accessor('VEC3', [0, 5, 0, 0, 0, 0, NaN, 0, 0, 0, 0, 2])
    const COLOR_0 = accessor('VEC3', new Uint8Array([255, 0, 51, 0, 255, 0, 0, 0, 0, 0, 0, 255]), { normalized: true })
    const model = await modelOf(meshOf(square({ POSITION, NORMAL, COLOR_0 })))
    expect(cornersOf(model)).toEqual([...CORNERS.slice(0, 5), '-1 1 0'])
    expect(atCorners(model, 'normal').slice(0, 3)).toEqual(['0 1 0', '0 0 1', '0 0 1'])
    expect(atCorners(model, 'color').slice(0, 3)).toEqual(['1 0 0.2 1', '0 1 0 1', '0 0 0 1'])
  })

  test('a part keeps, and is bounded by, only the vertices that it uses', async () => {
    const POSITION = accessor('VEC3', [9, 9, 9, 0, 0, 0, 7, 7, 7, 1, 0, 0, 1, 1, 0])
    const NORMAL = accessor('VEC3', Array(15).fill(1))
    const model = await modelOf(
      meshOf(square({ POSITION, NORMAL }, { indices: accessor('SCALAR', new Uint32Array([1, 3, 4])) })),
    )
    expect(cornersOf(model)).toEqual(CORNERS.slice(0, 3))
    expect(model.parts[0].bounds).toEqual({ min: [0, 0, 0], max: [1, 1, 0] })
  })

  test('points and lines are left out, and said to be', async () => {
    const opened = await open({ 'a.glb': glb(meshOf(square(), square({}, { mode: 1 }), square({}, { mode: 0 }))) })
    expect([triangleCount(opened.model), codesOf(opened)]).toEqual([2, ['points-and-lines']])
  })

  test("a node's morph weights win over its mesh's", async () => {
    const targets = [{ POSITION: accessor('VEC3', [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0]) }]
    const meshes = [{ primitives: [square({}, { targets })], weights: [0.5] }]
    const corners = cornersOf(await modelOf({ meshes, nodes: [{ mesh: 0 }, { mesh: 0, weights: [1] }, { mesh: 0 }] }))
    expect([corners[0], corners[6], corners[12]]).toEqual(['0 0 1', '0 0 2', '0 0 1'])
  })

  const skinnedBy = (joint: object, JOINTS_0 = [0, 1, 0, 0]) => ({
    ...meshOf(
      square({
        NORMAL: FACING,
        JOINTS_0: accessor('VEC4', new Uint8Array(Array(4).fill(JOINTS_0).flat())),
        WEIGHTS_0: accessor('VEC4', [1, 0, 0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 0, 1, 0, 0]),
      }),
    ),
    nodes: [{ mesh: 0, skin: 0, translation: [50, 0, 0] }, { translation: [0, 0, 3] }, joint],
    skins: [
      {
        joints: [1, 2],
        inverseBindMatrices: accessor(
          'MAT4',
          [-3, 0].flatMap((z) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, z, 1]),
        ),
      },
    ],
  })

  test('a skin is posed by its joints, and not by its own node', async () => {
    const model = await modelOf(skinnedBy({ rotation: [-QUARTER, 0, 0, QUARTER] }))
    expect(cornersOf(model)).toEqual(['0 0 0', '1 0 0', '1 0.5 -0.5', '0 0 0', '1 0.5 -0.5', '0 0 -1'])
    expect(atCorners(model, 'normal').slice(0, 3)).toEqual(['0 0 1', '0 1 0', '0 0.707 0.707'])
  })

  test('a mirrored skeleton leaves front faces anticlockwise', async () => {
    const model = await modelOf(skinnedBy({ scale: [-1, 1, 1] }, [1, 1, 0, 0]))
    expect(cornersOf(model).slice(0, 3)).toEqual(['0 0 0', '-1 1 0', '-1 0 0'])
  })
})

describe('nodes', () => {
  test('inherit matrices that shear and mirror, and share parts', async () => {
    const shear = [1, 0, 0, 0, 2, 1, 0, 0, 0, 0, 1, 0, 0, 0, 5, 1]
    const model = await modelOf({
      nodes: [
        { mesh: 0, scale: [-1, 1, 1] },
        { mesh: 0, matrix: shear, children: [0] },
      ],
    })
    expect(model.parts).toHaveLength(1)
    expect([cornersOf(model)[2], cornersOf(model)[8]]).toEqual(['3 1 5', '1 1 5'])
  })

  test('only the visible nodes of the chosen scene are drawn, under ids that can be set', async () => {
    const nodes = [
      ...['elsewhere', 'Cube.001', 'Cube=001', '__proto__', '', 'under'].map((name) => ({ name, mesh: 0 })),
      { children: [5], extensions: { KHR_node_visibility: { visible: false } } },
    ]
    const scenes = [{ nodes: [0] }, { nodes: [1, 2, 3, 4, 6] }]
    const model = await modelOf({ nodes, scenes, scene: 1, extensionsUsed: ['KHR_node_visibility'] })
    expect(model.nodes.map(({ id }) => id)).toEqual(['Cube_001', 'Cube_001 (2)', '__proto___', 'object'])
  })

  test('a chain too deep to walk by recursion opens', async () => {
    const nodes = Array.from({ length: 20_000 }, (_, i) => ({ translation: [0, 0, 1], children: [i + 1] }))
    expect(cornersOf(await modelOf({ nodes: [...nodes, { mesh: 0 }] }))[0]).toBe('0 0 20000')
  })

  test('GPU instances are placed within their node', async () => {
    const attributes = {
      TRANSLATION: accessor('VEC3', [0, 0, 0, 3, 0, 0]),
      ROTATION: accessor('VEC4', [0, 0, 0, 1, 0, 0, QUARTER, QUARTER]),
    }
    const nodes = [{ mesh: 0, scale: [2, 2, 2], extensions: { EXT_mesh_gpu_instancing: { attributes } } }]
    const model = await modelOf({ nodes, extensionsUsed: ['EXT_mesh_gpu_instancing'] })
    expect([triangleCount(model), cornersOf(model)[1], cornersOf(model)[7]]).toEqual([4, '2 0 0', '6 2 0'])
  })

  test('lights and cameras look down -z', async () => {
    const down = { translation: [1, 2, 3], rotation: [-QUARTER, 0, 0, QUARTER], scale: [4, 4, 4] }
    const spot = { type: 'spot', color: [1, 0.5, 0], intensity: 40, range: 9, spot: { outerConeAngle: 0.5 } }
    const { lights, cameras } = await modelOf({
      extensionsRequired: ['KHR_lights_punctual'],
      extensions: { KHR_lights_punctual: { lights: [spot, { type: 'point' }] } },
      cameras: [
        { type: 'perspective', perspective: { yfov: 0.7, znear: 1 } },
        { type: 'orthographic', orthographic: { xmag: 8, ymag: 5, znear: 1, zfar: 9 } },
      ],
      nodes: [0, 1].map((i) => ({ ...down, mesh: 0, camera: i, extensions: { KHR_lights_punctual: { light: i } } })),
    })
    expect(lights).toMatchObject([
      { kind: 'spot', color: [1, 0.5, 0], intensity: 40, range: 9, innerCone: 0, outerCone: 0.5, position: [1, 2, 3] },
      { kind: 'point', intensity: 1, range: null },
    ])
    expect([lights[0].direction, cameras[0].up].map(rounded)).toEqual([
      [0, -1, 0],
      [0, 0, -1],
    ])
    expect(cameras.map(({ projection }) => Object.values(projection))).toEqual([
      ['perspective', 0.7],
      ['orthographic', 5],
    ])
  })
})

describe('materials', () => {
  test.each<[object, object]>([
    [{ pbrMetallicRoughness: { baseColorFactor: [1, 0, 0, 0.5] } }, { alpha: 'opaque', baseColor: [1, 0, 0, 1] }],
    [
      { alphaMode: 'MASK', alphaCutoff: 0.3, doubleSided: true },
      { alpha: 'cutout', cutoff: 0.3, doubleSided: true },
    ],
    [
      { alphaMode: 'BLEND', emissiveFactor: [1, 0, 0] },
      { alpha: 'blend', emissive: [1, 0, 0], unlit: false },
    ],
    [
      { extensions: { KHR_materials_unlit: {} }, emissiveFactor: [1, 1, 1] },
      { unlit: true, emissive: [0, 0, 0] },
    ],
    [
      { extensions: { KHR_materials_pbrSpecularGlossiness: { diffuseFactor: [0, 1, 0, 1] } } },
      { baseColor: [0, 1, 0, 1] },
    ],
    [
      { extensions: { KHR_materials_transmission: { transmissionFactor: 0.5 } } },
      { alpha: 'blend', baseColor: [1, 1, 1, 0.5] },
    ],
    [{ extensions: { KHR_materials_sheen: {} } }, { alpha: 'opaque' }],
  ])('%j', async (material, expected) => {
    const extensionsRequired = Object.keys((material as { extensions?: object }).extensions ?? {})
    const model = await modelOf({ ...meshOf(square({}, { material: 0 })), materials: [material], extensionsRequired })
    expect(model.materials).toMatchObject([expected])
  })

  test('an emissive map dims the glow to its mean', async () => {
    const map = pngOf({ width: 2, height: 1, data: new Uint8Array([255, 0, 255, 255, 0, 0, 255, 255]) })
    const materials = [{ emissiveFactor: [1, 1, 0.25], emissiveTexture: { index: 0 } }]
    const model = await modelOf({ ...textured({ bufferView: view(map) }), materials })
    expect([model.materials[0].emissive, model.images]).toEqual([[0.5, 0, 0.25], []])
  })

  test('a texture keeps its pixels and its sampler', async () => {
    const sampled = {
      textures: [{ source: 0, sampler: 0 }],
      samplers: [{ wrapS: 33071, wrapT: 33648, magFilter: 9728 }],
    }
    const file = gltf({ ...textured({ uri: 'Art%2FLeaf.PNG' }), ...sampled })
    const { model, files } = await open({ 'a.gltf': file, 'art/leaf.png': pngOf(LEAF) })
    expect([model.images, files.length]).toEqual([[LEAF], 2])
    expect(model.materials[0].texture).toEqual({ image: 0, wrap: ['clamp', 'mirror'], nearest: true })
  })

  test.each(['uastc.ktx2', 'etc1s.ktx2'])('%s is red above and clear below', async (name) => {
    const extension = 'KHR_texture_basisu'
    const textures = [{ extensions: { [extension]: { source: 0 } } }]
    const { images } = await modelOf({
      ...textured({ bufferView: view(fixture(name)) }),
      textures,
      extensionsRequired: [extension],
    })
    const { width, height, data } = images[0]
    expect([width, height, data[3], data.at(-1)]).toEqual([16, 8, 255, 0])
    for (const [k, value] of [200, 40, 40].entries()) expect(Math.abs(data[k] - value)).toBeLessThan(10)
  })

  test('a WebP is taken before its fallback', async () => {
    const images = [{ uri: 'absent.png' }, { bufferView: view(fixture('lossless.webp')) }]
    const textures = [{ source: 0, extensions: { EXT_texture_webp: { source: 1 } } }]
    const opened = await open({
      'a.glb': glb({ ...textured({}), images, textures, extensionsUsed: ['EXT_texture_webp'] }),
    })
    expect([opened.model.images.length, opened.findings]).toEqual([1, []])
  })

  test('the UV set and transform are put into the mesh', async () => {
    const transform = { texCoord: 1, offset: [10, 20], rotation: Math.PI / 2, scale: [2, 3] }
    const TEXCOORD_1 = accessor('VEC2', [0, 0, 1, 0, 0, 1, 0, 0])
    const parts = textured(
      { bufferView: view(pngOf(LEAF)) },
      { extensions: { KHR_texture_transform: transform } },
      { TEXCOORD_1 },
    )
    const model = await modelOf({ ...parts, extensionsUsed: ['KHR_texture_transform'] })
    // A quarter turn anticlockwise, in an image whose v runs down, takes +u to -v.
    expect(atCorners(model, 'uv').slice(0, 3)).toEqual(['10 20', '10 18', '13 20'])
  })

  test("tangents put a normal map's green up the image, on both sides of a mirror seam", async () => {
    const TEXCOORD_0 = accessor('VEC2', [0, 1, 1, 1, 1, 0, 1, 1])
    const parts = textured({ bufferView: view(pngOf(LEAF)) }, {}, { NORMAL: FACING, TEXCOORD_0 })
    const model = await modelOf({ ...parts, materials: [{ normalTexture: { index: 0 } }] })
    expect(atCorners(model, 'tangent')).toEqual([...Array(3).fill('1 0 0 1'), ...Array(3).fill('0 1 0 -1')])
  })

  test.each([
    [{ uri: 'leaf.png' }, 'leaf.png is missing'],
    [{ uri: 'https://example.invalid/leaf.png' }, 'is a URL or an absolute path, which is not followed'],
    [{ uri: '%5C%5Cexample.invalid%5Cart%5Cleaf.png' }, 'is a URL or an absolute path, which is not followed'],
    [{ bufferView: view(pngOf(LEAF).subarray(0, 50)) }, 'image 0: the PNG data is cut off or damaged'],
    [{ bufferView: view(pngOf(LEAF).subarray(0, 16)) }, 'image 0: the PNG data is cut off or damaged'],
    [{ bufferView: view(fixture('uastc.ktx2').subarray(0, 200)) }, 'the KTX2 data is cut off or damaged'],
  ])('a texture that cannot be had is a warning (%#)', async (image, cause) => {
    const { model, findings } = await open({ 'a.glb': glb(textured(image)) })
    expect([cornersOf(model), model.materials[0].texture]).toEqual([CORNERS, undefined])
    expect(findings).toMatchObject([
      { code: 'texture-missing', severity: 'warning', message: expect.stringContaining(cause) },
    ])
  })

  test('the largest textures are the ones halved to fit', () => {
    const sizes = [4096, 4096, 256].map((side) => ({ width: side, height: side }))
    expect([2 ** 26, 2 ** 25, 2 ** 23].map((texels) => sideThatFits(sizes, texels))).toEqual([8192, 2048, 1024])
  })
})

describe('a broken model is refused with its name and the cause', () => {
  const external = (uri: string) => JSON.stringify(gltfParts({}, uri).json)
  const positioned = (values: number[], more = {}) => glb(meshOf(square({ POSITION: accessor('VEC3', values, more) })))
  const crowd = (count: number) => ({
    extensionsUsed: ['EXT_mesh_gpu_instancing'],
    nodes: [{ mesh: 0, extensions: { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: zeros(count) } } } }],
  })
  test.each<[string, Files]>([
    ['the file is empty', { 'a.glb': '' }],
    ['the file is cut off after 100 bytes', { 'a.glb': glb().subarray(0, 100) }],
    ['the file is cut off', { 'a.glb': glb().subarray(0, -4) }],
    ['the JSON is cut off or malformed', { 'a.gltf': gltf().slice(0, -9) }],
    ['this is neither GLB nor glTF', { 'a.gltf': '\u0089PNG' }],
    ['Git LFS pointer', { 'a.fbx': 'version https://git-lfs.github.com/spec/v1\n' }],
    ['this is glTF 1.0', { 'a.gltf': gltf({ asset: { version: '1.0' } }) }],
    ['a.bin is missing', { 'a.gltf': external('a.bin') }],
    ['a.bin is cut off: it has 20 bytes', { 'a.gltf': external('a.bin'), 'a.bin': Buffer.alloc(20) }],
    ['which is not followed', { 'a.gltf': external('https://example.invalid/a.bin') }],
    ['which is not followed', { 'a.gltf': external('//example.invalid/share/a.bin') }],
    ['requires the extension ACME_voxels', { 'a.glb': glb({ extensionsRequired: ['ACME_voxels'] }) }],
    ['index 3 is out of range', { 'a.glb': positioned(SQUARE.slice(0, 9)) }],
    ['a position that is NaN', { 'a.glb': positioned([NaN, ...SQUARE.slice(1)]) }],
    ['accessor 0 reaches past the end', { 'a.glb': positioned(SQUARE, { count: 5 }) }],
    ['NORMAL does not have 3 values', { 'a.glb': glb(meshOf(square({ NORMAL: accessor('VEC3', [0, 0, 1]) }))) }],
    ['node 0 names mesh 4', { 'a.glb': glb({ nodes: [{ mesh: 4 }] }) }],
    ['node "x" has a value that is NaN', { 'a.glb': glb({ nodes: [{ name: 'x', mesh: 0, scale: [1, 'wide', 1] }] }) }],
    ['cycle', { 'a.glb': glb({ nodes: [{ mesh: 0, children: [1] }, { children: [0] }] }) }],
    ['cycle', { 'a.glb': glb({ nodes: [{ children: [1] }, { mesh: 0, children: [1] }] }) }],
    ['only points or lines', { 'a.glb': glb(meshOf(square({}, { mode: 0 }))) }],
    ['unpacks to more than 1024 MiB', { 'a.glb': glb(meshOf({ attributes: { POSITION: zeros(2e9) } })) }],
    [
      '250,100,000 triangles as drawn; the limit is 250,000,000',
      { 'a.glb': glb({ ...meshOf({ attributes: { POSITION: zeros(3e5) } }), ...row(Array(3000).fill('rock')) }) },
    ],
    ['300,000 nodes; the limit is 200,000', { 'a.glb': glb(crowd(3e5)) }],
  ])('%s', async (cause, files) => {
    const error = await open(files).catch((thrown: Error) => thrown)
    expect(error).toMatchObject({ name: 'InputError', message: expect.stringContaining(cause) })
    expect((error as Error).message).toMatch(/^a\.\w+: /)
  })

  test('whatever number is changed in a file, it is refused or can be drawn', async () => {
    const pieces = gltf(textured({ bufferView: view(pngOf(LEAF)) }, {}, { NORMAL: FACING })).split(/(?<=: )(\d+)/)
    const wrong = fc.constantFrom('-1', '0', '1', '3', '0.5', '1e30', 'null', '"x"', '[]', '5125')
    const check = fc.asyncProperty(fc.nat(pieces.length / 2 - 1.5), wrong, async (at, value) => {
      const text = pieces.map((piece, i) => (i === at * 2 + 1 ? value : piece)).join('')
      const outcome = await open({ 'a.gltf': text }).then(
        ({ model }) =>
          /NaN|Infinity/.test(cornersOf(model).join() + atCorners(model, 'normal').join()) ? 'bad' : 'drawn',
        (error: Error) => error.name,
      )
      expect(['drawn', 'InputError']).toContain(outcome)
    })
    await fc.assert(check, { seed: 3, numRuns: 200 })
  })
})

describe('what a game would not draw is left out, and named', () => {
  const shown = async (lists: object) => {
    const { model, findings } = await open({ 'a.glb': glb(lists) })
    return [model.nodes.map(({ id }) => id), findings.map(({ message }) => message)]
  }

  test('collision shapes, by the names of Godot and of Unreal', async () => {
    const names = ['tree-col', 'tree-colonly', 'Rock_ConvColOnly.001', 'UCX_tree_01', 'colonly', 'a-navmesh', 'b-noimp']
    expect(await shown(row(names))).toEqual([
      ['tree-col', 'colonly'],
      [
        'Collision shapes were left out: tree-colonly, Rock_ConvColOnly.001, UCX_tree_01.',
        'Navigation meshes, occluders and objects marked -noimp were left out: a-navmesh, b-noimp.',
      ],
    ])
  })

  test('a level of detail, only where its finest level stands beside it', async () => {
    expect(
      await shown(row(['rock_LOD0', 'rock_LOD1', 'rock_LOD12', 'stump_LOD1', 'a_lod0.001', 'a_lod1.001'])),
    ).toEqual([
      ['rock_LOD0', 'stump_LOD1', 'a_lod0_001'],
      ['Coarser levels of detail were left out: rock_LOD1, rock_LOD12, a_lod1.001.'],
    ])
  })

  test('-noimp takes the children too, and -colonly does not', async () => {
    const nodes = [
      { name: 'a-noimp', children: [2] },
      { name: 'b-colonly', mesh: 0, children: [3] },
      { name: 'gone', mesh: 0 },
      { name: 'kept', mesh: 0 },
    ]
    expect((await shown({ nodes, scenes: [{ nodes: [0, 1] }] }))[0]).toEqual(['kept'])
  })

  test('a file with nothing else says why it is empty', async () => {
    await expect(shown(row(['UCX_a']))).rejects.toThrow('no triangles to draw. Collision shapes were left out: UCX_a')
  })
})
