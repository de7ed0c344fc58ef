/** The project's own samples, cut off at every length and mutated at random. */
import fc from 'fast-check'
import { readFileSync, writeFileSync } from 'node:fs'
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import type { Finding } from '../../../core/base/finding.ts'
import { uprightSize } from '../../../core/scene/atlas.ts'
import { importArt } from '../../../main/import/art.ts'
import { importModel } from '../../../main/import/model/model.ts'
import { FBX_FORMS } from '../../support/fbx.ts'
import { folderWith, pngOf } from '../../support/fixtures.ts'
import { glb, gltf } from '../../support/models.ts'
import { LEAF, MTL, OBJ, oldFbx, sampleFbx } from './model-samples.ts'
import { DESCRIPTORS, open, PAGE_PNG, unity, UNITY_SPRITE } from './samples.ts'

const SPRITE_FRAMES = `[gd_resource type="SpriteFrames" format=3]

[ext_resource type="Texture2D" path="res://page.png" id="1"]

[sub_resource type="AtlasTexture" id="a"]
atlas = ExtResource("1")
region = Rect2(1, 1, 3, 2)

[resource]
animations = [{
"frames": [{ "duration": 1.0, "texture": SubResource("a") }],
"name": &"run"
}]
`
const UNITY = `${unity(2, UNITY_SPRITE + UNITY_SPRITE).replace('  alignment', '  textureSettings:\n    aniso: 1\n$&')}  userData: \n`

const ATLASES: [string, string | Buffer][] = [
  ...DESCRIPTORS.map(([name, , , text]): [string, string] => [name, text]),
  ['frames.tres', SPRITE_FRAMES],
  ['page.png.meta', UNITY],
]
const MODELS: [string, string | Buffer][] = [
  ['a.glb', glb()],
  ['a.gltf', gltf()],
  ['a.obj', OBJ],
  ...FBX_FORMS.map((form): [string, Buffer] => [`${form}.fbx`, sampleFbx(form)]),
  ['old-text.fbx', oldFbx('text')],
  ['old-binary.fbx', oldFbx('binary')],
]
const fixture = (name: string): [string, Buffer] => [
  name,
  readFileSync(new URL(`../../fixtures/images/${name}`, import.meta.url)),
]
const IMAGES = [
  ['a.png', PAGE_PNG],
  ...['etc1s.ktx2', 'uastc.ktx2', 'halves.jpg', 'lossless.webp'].map(fixture),
] as const
const isModel = (name: string) => /\.(glb|gltf|obj|fbx|mtl)$/.test(name)

/** Throws if what was opened could not be drawn. */
async function content(path: string): Promise<{ value: unknown; findings: Finding[] }> {
  if (isModel(path)) {
    const { model, findings } = await importModel(path.replace(/art.my card.mtl$/, 'a.obj'))
    const numbers = model.parts.flatMap(({ mesh }) => ['position', 'normal'].map((name) => mesh.attributes[name].data))
    const all = [...numbers, ...model.nodes.map((node) => node.worldFromObject)].flatMap((each) => [...each])
    expect(all.filter((value) => !Number.isFinite(value))).toEqual([])
    for (const { mesh } of model.parts) {
      expect(Math.max(...mesh.indices) * 3).toBeLessThan(mesh.attributes.position.data.length)
    }
    return { value: model, findings }
  }
  const { atlas, findings } = await importArt([path])
  for (const frame of atlas.frames) {
    const [{ rect, trim, sourceSize }, page] = [frame, atlas.pages[frame.page].image]
    const margins = [rect.x, rect.y, page.width - rect.x - rect.width, page.height - rect.y - rect.height]
    const sides = [uprightSize(frame), sourceSize].flatMap(({ width, height }) => [width - 1, height - 1])
    expect([...margins, ...sides].filter((value) => !(Number.isInteger(value) && value >= 0))).toEqual([])
    expect([trim.x, trim.y].map(Number.isInteger)).toEqual([true, true])
    expect(Object.values(frame.pivot ?? {}).filter((value) => !Number.isFinite(value))).toEqual([])
  }
  return { value: [atlas.frames, atlas.animations, atlas.pages], findings }
}

/** Returns a function that opens any bytes under this name. A refusal gives undefined. */
function opener(name: string) {
  const path = folderWith({ 'page.png': PAGE_PNG, 'a.obj': OBJ, 'art/my card.mtl': MTL, 'leaf.png': pngOf(LEAF) })(name)
  return async (bytes: string | Uint8Array) => {
    writeFileSync(path, bytes)
    return content(path).catch((error: Error) => {
      // A cause is a failure that no check foresaw, which only a library's parser may have.
      const isForeseen = error.cause === undefined || /\.(glb|gltf|png|jpg|webp|ktx2|plist|xml)$/.test(name)
      if (error.name === 'InputError' && error.message.startsWith(`${name}: `) && isForeseen) return undefined
      throw error
    })
  }
}

beforeEach(() => {
  for (const method of ['error', 'warn', 'log'] as const) vi.spyOn(console, method)
})
afterEach(() => {
  const said = (['error', 'warn', 'log'] as const).flatMap((method) => vi.mocked(console[method]).mock.calls)
  vi.restoreAllMocks()
  if (said.length > 0) throw new Error(`It wrote to the console: ${said[0][0]}`)
})

describe('cut off at any length, a file is refused, is whole, or is said to be in doubt', () => {
  /** Nothing tells these from a shorter file, where they are cut just after a line. */
  const UNMARKED = /^(spine.atlas.txt|old.atlas|four.tres|three.tres|a.obj)$/
  test.each([...ATLASES, ...MODELS, ...IMAGES.slice(1, 3)])('%s', async (name, file) => {
    const [opens, bytes] = [opener(name), Buffer.from(file)]
    const whole = (await opens(bytes))!
    expect(await opens('')).toBeUndefined()
    const step = Math.ceil(bytes.length / 400)
    for (let length = 1; length < bytes.length; length += step) {
      const cut = await opens(bytes.subarray(0, length))
      const isBetweenLines = UNMARKED.test(name) && /\n *$/.test(bytes.toString('latin1', 0, length))
      if (!cut || isBetweenLines || cut.findings.some(({ code }) => code === 'may-be-cut-off')) continue
      expect(cut.value, `${length} bytes`).toEqual(whole.value)
    }
  })

  test.each([
    ['a.atlas', DESCRIPTORS[5][3].replace(/ {2}offset.*\n.*\n$/, ''), 'the file is cut off in "turned"'],
    ['a.atlas', `${DESCRIPTORS[5][3]}\npage.p`, 'the file is cut off in "page.p"'],
    ['page.png.meta', UNITY.slice(0, UNITY.lastIndexOf('    - name')), 'the file is cut off before its userData'],
  ])('%s shows that it was cut, though each entry is sound (%#)', async (name, text, cause) => {
    await expect(open({ [name]: text, 'page.png': PAGE_PNG })).rejects.toThrow(`${name}: ${cause}`)
  })
})

test.each([...ATLASES.slice(3), ...MODELS, ...IMAGES.slice(0, 1)])(
  '%s under any other kind of name opens as itself or is refused',
  async (name, file) => {
    const outcomes: Record<string, boolean> = {}
    for (const other of ['b.png', 'b.json', 'b.glb', 'b.fbx', 'b.obj'])
      outcomes[other] = (await opener(other)(file)) !== undefined
    expect(outcomes).toEqual({
      'b.png': name === 'a.png',
      'b.json': !isModel(name) && !name.endsWith('.meta'),
      'b.glb': /\.gl/.test(name),
      'b.fbx': name.endsWith('.fbx'),
      'b.obj': name.endsWith('.obj'),
    })
  },
)

describe('mutated at random, a file is refused by name or can be drawn', () => {
  const WORDS = ['', '0', '-1', '0.5', '1e9', '1e999', '-0', 'NaN', 'null', 'true', '__proto__', 'constructor', '木']
  const MARKS = ['', '\n', '\n\n', '\r', '\0', ' ', ...'"\\/{}[]()<>&;:,=*#-.'.split('')]
  const edit = fc.tuple(fc.nat(5), fc.nat(), fc.nat(), fc.nat(255))

  function mutated(bytes: Buffer, edits: number[][]) {
    const isText = !bytes.includes(0)
    const pieces = bytes.toString('latin1').split(isText ? /(-?[\w.]+)/ : '')
    for (const [kind, at, other, byte] of edits) {
      const [here, there] = [at % pieces.length, other % pieces.length]
      const word = isText ? Buffer.from(WORDS[byte % WORDS.length]).toString('latin1') : String.fromCharCode(byte)
      if (kind <= 1) pieces[Math.min(here | Number(isText), pieces.length - 1)] = word
      else if (kind === 2) pieces[here] = isText ? MARKS[byte % MARKS.length] : '\xff'
      else if (kind === 3) pieces[here] = pieces[there]
      else if (kind === 4) pieces.fill(isText ? '' : '\0', here, here + (byte % 12))
      else pieces[here] += pieces.slice(there, there + (byte % 24)).join('')
    }
    return Buffer.from(pieces.join(''), 'latin1')
  }

  test.each([...ATLASES, ...MODELS, ['art/my card.mtl', MTL], ...IMAGES])('%s', async (name, file) => {
    const [opens, bytes] = [opener(name), Buffer.from(file)]
    const outcomes = new Set<boolean>()
    const check = fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 3 }), async (edits) => {
      outcomes.add((await opens(mutated(bytes, edits))) !== undefined)
    })
    await fc.assert(check, { seed: 7, numRuns: 120, unbiased: true })
    // The edits bite, though a bad library only ever warns.
    expect(outcomes).toContain(name.endsWith('.mtl'))
  })
})
