/** Small files that ask for much. Each is refused by a count, or would outlast the test if its time were quadratic. */
import { NodeIO } from '@gltf-transform/core'
import { KHRDracoMeshCompression } from '@gltf-transform/extensions'
import draco from 'draco3dgltf'
import { readFileSync, truncateSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { importArt } from '../../../main/import/art.ts'
import { dracoCounts } from '../../../main/import/model/gltf/draco-header.ts'
import { folderWith, pngHeader } from '../../support/fixtures.ts'
import { accessor, glb, gltf, square, SQUARE, view, zeros } from '../../support/models.ts'
import { codesOf, openModel } from './model-samples.ts'
import { FLAT, hash, open, PAGE_PNG, plist, refusal, unity, UNITY_SPRITE } from './samples.ts'

const DOT = { frame: { x: 0, y: 0, w: 1, h: 1 } }
const starling = (body: string) =>
  `<TextureAtlas imagePath="page.png"><SubTexture name="a" x="0" y="0" width="1" height="1"/>${body}</TextureAtlas>`
const godot = (type: string, body: string) =>
  `[gd_resource type="${type}"]\n[ext_resource path="page.png" id=1]\n${body}\n`
const nested = (depth: number) => '['.repeat(depth) + ']'.repeat(depth)
const TOO_MANY_FRAMES = '50,001 frames; the limit is 50,000'

describe('descriptors', () => {
  test.each<[string, string, () => string]>([
    ['a.json', 'nested more than 64 deep', () => hash({ a: DOT }).replace('{', `{"x":${nested(64)},`)],
    ['a.json', 'more than 2000000 values', () => hash({ a: DOT }).replace('{', `{"x":[${'0,'.repeat(2e6)}0],`)],
    [
      'a.json',
      'at least 501,000 animation steps; the limit is 500,000',
      () => hash(Array(1000).fill(DOT), { frameTags: Array(9000).fill({ name: 'a', from: 0, to: 1e9 }) }),
    ],
    ['a.json', '10,001 images', () => JSON.stringify({ textures: Array(10_001).fill({ frames: [DOT] }) })],
    ['a.json', '10,001 related sheets', () => hash({ a: DOT }, { related_multi_packs: Array(10_001).fill('a.json') })],
    ['a.json', 'characters; the limit is 1024', () => hash({ a: DOT }, { image: `${'./'.repeat(600)}page.png` })],
    ['a.json', 'the input comes to 17 MiB; the limit is 16 MiB', () => hash({ a: DOT }).padEnd(2 ** 24 + 1)],
    ['a.xml', TOO_MANY_FRAMES, () => starling('<SubTexture />'.repeat(50_000))],
    ['a.xml', 'at least 65 levels of nesting; the limit is 64', () => starling('<a>'.repeat(64))],
    ['a.xml', 'at least 1,000,001 XML elements', () => starling('<a/>'.repeat(1e6))],
    ['a.xml', 'characters in one tag; the limit is 2,048', () => starling(`<a${' b="1"'.repeat(1e5)}/>`)],
    ['a.plist', TOO_MANY_FRAMES, () => plist(2, {}).replace('</dict>', '<key>frame</key>'.repeat(50_001))],
    ['a.atlas', TOO_MANY_FRAMES, () => `page.png\n${'a\nbounds:0,0,1,1\n'.repeat(50_001)}`],
    ['a.atlas', 'at least 10,001 images', () => 'page.png\na\nbounds:0,0,1,1\n\n'.repeat(10_001)],
    ['a.atlas', 'values; the limit is 2,000,000', () => `page.png\na\nbounds:${','.repeat(2e6)}`],
    ['page.png.meta', TOO_MANY_FRAMES, () => unity(2, UNITY_SPRITE.repeat(50_001))],
    ['page.png.meta', 'nesting exceeded', () => `${unity(2, UNITY_SPRITE)}x: ${nested(65)}`],
    ['page.png.meta', 'aliases exceeded', () => `${unity(2, UNITY_SPRITE)}x: &x [1]\ny: [*x, *x]`],
    ['a.tres', TOO_MANY_FRAMES, () => godot('SpriteFrames', '[sub_resource type="AtlasTexture"]\n'.repeat(50_001))],
    ['a.tres', 'sections; the limit is 500,000', () => godot('SpriteFrames', '[a]\n'.repeat(5e5))],
    ['a.tres', 'nesting; the limit is 100', () => godot('SpriteFrames', `[resource]\nanimations = ${nested(102)}`)],
    ['a.tres', 'levels of nesting', () => godot('AtlasTexture', `[resource]\natlas = ${'ExtResource('.repeat(4e5)}`)],
  ])('%s: %s', async (name, cause, text) => {
    const error = await open({ [name]: text(), 'page.png': PAGE_PNG }).catch((thrown: Error) => thrown)
    expect(error).toMatchObject(refusal(expect.stringMatching(new RegExp(`^${name}: .*${cause}`))))
  })

  test('a name of any length makes a message of a few lines', async () => {
    const off = { ['n'.repeat(1e5)]: { frame: { x: 99, y: 0, w: 1, h: 1 } } }
    await expect(open({ 'a.json': hash(off), 'page.png': PAGE_PNG })).rejects.toThrow(
      /^a.json: frame "n{1,300}…n{1,300}" .* is off its page/,
    )
  })

  test('in a folder, what may have been an atlas is passed over with a warning', async () => {
    const files = { 'a.png': PAGE_PNG, 'a.json': '', 'log.txt': '', 'b.png': PAGE_PNG, 'b.png.meta': unity(0) }
    const path = folderWith(files)
    truncateSync(path('log.txt'), 2 ** 30)
    const { atlas, findings } = await importArt([path()])
    expect(atlas.frames).toHaveLength(2)
    expect(findings).toMatchObject([
      { code: 'files-left-out', message: 'Passed over: a.json: the file is empty. So were 1 more.' },
    ])
  })

  test('thousands of resources on one page open as one atlas', async () => {
    const resource = godot('AtlasTexture', '[resource]\natlas = ExtResource(1)').replace('page', 'res://ART/Page')
    const files = Object.fromEntries(Array.from({ length: 2000 }, (_, i) => [`art/${i}.tres`, resource]))
    const { atlas } = await open({ ...files, 'art/page.png': PAGE_PNG, 'art/a.json': hash({ a: FLAT }) }, '')
    expect([atlas.frames.length, atlas.pages.length]).toEqual([2001, 1])
  })
})

test("a KTX2's level may not unpack to more than its size needs", async () => {
  const bytes = readFileSync(new URL('../../fixtures/images/uastc.ktx2', import.meta.url))
  bytes.writeBigUInt64LE(2n ** 30n, 96)
  await expect(open({ 'a.ktx2': bytes })).rejects.toThrow('a.ktx2: this KTX2 unpacks to far more than one image')
})

describe('glTF', () => {
  const many = (count: number, item: unknown = {}) => Array(count).fill(item)
  /** Lists that are put in after the accessors are written, which is slow for long ones. */
  const withLists = (lists: object) => JSON.stringify({ ...JSON.parse(gltf()), ...lists })
  const primitive = { attributes: { POSITION: 0 }, indices: 1 }
  const textures = (count: number) => ({
    images: many(count).map((_, index) => ({ uri: `${index}/../huge.png` })),
    textures: many(count).map((_, source) => ({ source })),
    materials: many(count).map((_, index) => ({ normalTexture: { index } })),
    meshes: [{ primitives: many(count).map((_, material) => ({ ...primitive, material })) }],
  })
  test.each<[string, () => string]>([
    ['the JSON is nested more than 64 deep', () => gltf().replace('{', `{"extras":${nested(64)},`)],
    ['the JSON holds more than 10000000 values', () => gltf().replace('{', `{"extras":[${'0,'.repeat(1e7)}0],`)],
    ['200,001 nodes', () => withLists({ nodes: many(200_001) })],
    ['100,001 meshes', () => withLists({ meshes: many(100_001) })],
    ['100,001 primitives', () => withLists({ meshes: [{ primitives: many(100_001) }] })],
    ['500,001 accessors', () => withLists({ accessors: many(500_001) })],
    ['20,001 materials', () => withLists({ materials: many(20_001) })],
    ['20,001 textures', () => withLists({ images: many(20_001) })],
    ['200,001 joints', () => withLists({ skins: [{ joints: many(200_001, 0) }] })],
    ['100,001 morph targets', () => withLists({ meshes: [{ primitives: [{ targets: many(100_001) }] }] })],
    [
      '501,000 draws',
      () => withLists({ nodes: many(501, { mesh: 0 }), meshes: [{ primitives: many(1000, primitive) }] }),
    ],
    ['2,214,592,512 texels', () => withLists(textures(33))],
    [
      'its geometry unpacks to more than 1024 MiB',
      () => {
        const morphing = { attributes: { POSITION: zeros(300_000) }, targets: many(1000, { POSITION: 0 }) }
        return gltf({ meshes: [{ primitives: [morphing], weights: many(1000, 1) }] })
      },
    ],
  ])('%s', async (cause, text) => {
    const files = { 'a.gltf': text(), 'huge.png': pngHeader(8192, 8192) }
    await expect(openModel(files)).rejects.toMatchObject(refusal(expect.stringMatching(`^a.gltf: .*${cause}`)))
  })

  test('primitives that reach across one long accessor cost only their own triangles', async () => {
    const ends = accessor('SCALAR', new Uint32Array([0, 1, 9_999_999]))
    const json = JSON.parse(
      gltf({ meshes: [{ primitives: [{ attributes: { POSITION: zeros(1e7) }, indices: ends }] }] }),
    )
    json.meshes[0].primitives = many(5000, { attributes: { POSITION: 0, NORMAL: 0 }, indices: 1 })
    const opened = await openModel({ 'a.gltf': JSON.stringify(json) })
    expect([opened.model.parts.length, codesOf(opened)]).toEqual([5000, []])
    expect(opened.model.parts[0].mesh.attributes.position.data).toHaveLength(9)
  })

  test.each(['EDGEBREAKER', 'SEQUENTIAL'] as const)(
    "Draco's own counts are read before it is unpacked: %s",
    async (method) => {
      const io = new NodeIO()
        .registerExtensions([KHRDracoMeshCompression])
        .registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule() })
      const indices = accessor('SCALAR', new Uint16Array([0, 1, 2, 0, 2, 3]))
      const document = await io.readBinary(glb({ meshes: [{ primitives: [square({}, { indices })] }] }))
      const compression = document.createExtension(KHRDracoMeshCompression).setRequired(true)
      compression.setEncoderOptions({ method: KHRDracoMeshCompression.EncoderMethod[method] })
      const file = Buffer.from(await io.writeBinary(document))
      const stream = file.subarray(file.indexOf('DRACO'))
      expect(dracoCounts(stream)).toEqual({ triangles: 2, vertices: 4 })

      // With metadata of one entry for the file, and 2 ** 28 triangles.
      const [at, metadata] = [method === 'EDGEBREAKER' ? 13 : 11, [0, 1, 1, 65, 2, 66, 67, 0]]
      const claim = [
        ...stream.subarray(0, 10),
        0x80,
        ...metadata,
        ...stream.subarray(11, at),
        0x80,
        0x80,
        0x80,
        0x80,
        1,
        4,
      ]
      const extensions = { KHR_draco_mesh_compression: { bufferView: view(Uint8Array.from(claim)), attributes: {} } }
      const lying = glb({ meshes: [{ primitives: [square({ POSITION: accessor('VEC3', SQUARE) }, { extensions })] }] })
      await expect(openModel({ 'a.glb': lying })).rejects.toThrow('at least 268,435,456 triangles')
    },
  )
})
