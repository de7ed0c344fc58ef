import fc from 'fast-check'
import { writeFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { readConfig, readTextResource } from '../../../core/formats/levels/godot/text.ts'
import { Resource } from '../../../core/formats/levels/godot/variant.ts'
import { folderWith, type Files } from '../../support/fixtures.ts'
import { at, box, ext, importFile, node, readLevel, readLevelAt, ROOT, scene, sub } from '../../support/godot-scenes.ts'
import { glb } from '../../support/models.ts'

const valueOf = (text: string) => readConfig(`key = ${text}\n`).get('')!.get('key')

describe("Godot's text", () => {
  test.each<[string, unknown]>([
    ['-1.5e-05', -1.5e-5],
    ['inf_neg', -Infinity],
    ['"two\nlines, \\"quoted\\" \\u6728 [not a section]"', 'two\nlines, "quoted" 木 [not a section]'],
    ['&"name"', 'name'],
    ['NodePath("../a:b")', '../a:b'],
    ['Vector3( 1, -0.5, inf )', [1, -0.5, Infinity]],
    ['Array[int]([1, 2])', [1, 2]],
    ['Dictionary[String, int]({\n"a": 1 ; a comment\n})', new Map([['a', 1]])],
    ['PackedVector2Array(1, 2, 3, 4)', new Float32Array([1, 2, 3, 4])],
    ['PackedByteArray("AQID")', new Uint8Array([1, 2, 3])],
    ['PoolIntArray(  )', new Int32Array()],
    ['PackedStringArray("a", "b")', ['a', 'b']],
    ['Object(InputEventKey,"pressed":false,)', new Resource('InputEventKey', new Map([['pressed', false]]))],
  ])('%s', (text, value) => {
    expect(valueOf(text)).toEqual(value)
  })

  test('gives every double as it was written', () => {
    const doubles = fc.oneof(
      fc.double({ noNaN: true, noDefaultInfinity: true }),
      fc.integer().map((n) => n / 1000),
    )
    fc.assert(
      fc.property(doubles, (value) => valueOf(String(value)) === value),
      { seed: 1, numRuns: 500 },
    )
    expect(valueOf('0.1')).toBe(0.1)
  })

  test.each([
    ['', 'the file is empty'],
    ['<html>', 'line 1: expected [gd_scene] or [gd_resource], and found <html>'],
    ['[gd_scene]\n', 'there is no [node] section; the file may be cut off'],
    [`[gd_scene]\n${ROOT}<<<<<<< HEAD\na = 1\n=======\n`, 'line 3: there is a merge conflict'],
    [`[gd_scene]\n${ROOT}a = Vector3(1, 2`, 'line 3: the file is cut off before a comma or )'],
    [`[gd_scene]\n${ROOT}a = Vector3(1, 2)`, 'line 3: Vector3 has 2 numbers; expected 3'],
    [`[gd_scene]\n${ROOT}a = SubResource("b")`, 'line 3: SubResource("b") is used but not defined'],
  ])('%j is refused', (text, cause) => {
    expect(() => readTextResource(text)).toThrow(cause)
  })
})

const SAMPLE: Files = {
  'main.tscn': scene(
    sub('red', 'StandardMaterial3D', { albedo_color: 'Color(1, 0, 0, 1)', transparency: 2, cull_mode: 1 }),
    sub('sky', 'Environment', { background_mode: 2, ambient_light_energy: 0.5 }),
    ROOT,
    box('木箱', { transform: at(1, 2, 3), material_override: 'SubResource("red")', visibility_range_end: 30 }),
    node('Card', 'card.glb', { script: ext('card.gd') }),
    node('Card/Leaf', '', { cast_shadow: 0 }),
    node('Sun', 'DirectionalLight3D', { directional_shadow_mode: 1, light_energy: 2 }),
    node('Eye', 'Camera3D', { fov: 50, environment: 'SubResource("sky")' }),
  ),
  'card.glb': glb({ nodes: [{ mesh: 0, name: 'Leaf' }] }),
  'card.glb.import': importFile({
    'nodes/root_scale': 2,
    _subresources: '{"nodes": {"PATH:Leaf": {"generate/physics": true}}}',
  }),
}

test.each<[string, (text: string) => string | Buffer]>([
  ['a BOM and CRLF', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
  ['CR', (text) => `; A comment\r${text.replaceAll('\n', '\r')}`],
  ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['spaces at the ends of lines', (text) => text.replaceAll('\n', ' \t\n')],
  ['another case of name', (text) => text.replace('res://card.glb', 'res://Card.GLB')],
])('a scene saved with %s is the same level', async (_, saved) => {
  const changed = Object.entries(SAMPLE).map(([name, file]) => [name, typeof file === 'string' ? saved(file) : file])
  expect((await readLevel(Object.fromEntries(changed))).model).toEqual((await readLevel(SAMPLE)).model)
})

test.each(['main.tscn', 'card.glb.import'])(
  'a damaged %s gives a level that can be drawn, or a cause',
  async (name) => {
    const path = folderWith(SAMPLE)
    const tokens = (SAMPLE[name] as string).split(/("[^"]*"|[\w.]+)/)
    const odd = fc.constantFrom('', '0', '-1', '1e39', 'nan', 'null', '[]', '{}', '"."', '"../.."', 'true', ...tokens)
    const edits = fc.array(fc.tuple(fc.nat(tokens.length - 1), odd), { minLength: 1, maxLength: 2 })
    const property = fc.asyncProperty(edits, async (changes) => {
      writeFileSync(path(name), tokens.map((token, i) => new Map(changes).get(i) ?? token).join(''))
      const outcome = await readLevelAt(path()).then(
        ({ model }) => model.nodes.every(({ worldFromObject }) => worldFromObject.every(Number.isFinite)),
        (error: Error) => error.name === 'InputError' && error.cause === undefined,
      )
      expect(outcome).toBe(true)
    })
    await fc.assert(property, { seed: 1, numRuns: 150 })
  },
)
