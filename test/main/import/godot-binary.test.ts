/** The fixtures are one small scene of our own, which Godot 4.6 saved as text, as binary and compressed. */
import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { InputError } from '../../../core/base/errors.ts'
import { readBinaryResource } from '../../../core/formats/levels/godot/binary.ts'
import { readTextResource } from '../../../core/formats/levels/godot/text.ts'
import { Resource } from '../../../core/formats/levels/godot/variant.ts'
import { surfacesOf } from '../../../main/import/level/godot/meshes.ts'
import { primitiveSurface } from '../../../main/import/level/godot/primitive-meshes.ts'
import { NotDrawn } from '../../../main/import/level/not-drawn.ts'

const fixture = (name: string) => readFileSync(new URL(`../../fixtures/godot/${name}`, import.meta.url))
const bytesOf = (name: string) => new Uint8Array(fixture(name))
const text = readTextResource(fixture('saved.tscn').toString())
const savedMesh = text.nodes.at(-1)!.properties.get('mesh') as Resource
const near = (values: Iterable<number>) => Array.from(values, (value) => expect.closeTo(value, 3))

function patched(name: string, at: number, value: number) {
  const bytes = bytesOf(name)
  new DataView(bytes.buffer).setUint32(at, value, true)
  return bytes
}

test.each(['saved.scn', 'compressed.scn'])('%s holds what the text file does', (name) => {
  const { nodes, externals } = readBinaryResource(bytesOf(name))
  expect(externals).toEqual(text.externals)
  expect(nodes.slice(0, -1)).toEqual(text.nodes.slice(0, -1))
  expect(nodes.map(({ parent }) => parent)).toEqual([null, '.', 'Arm', 'Arm/Hand', '.', '.', 'Gruppe ü'])
  const mesh = nodes.at(-1)!.properties.get('mesh') as Resource
  expect(mesh.properties.get('_surfaces')).toEqual(savedMesh.properties.get('_surfaces'))
})

test.each([
  [new Uint8Array(), 'the file is empty'],
  [bytesOf('saved.tscn'), 'this is not a Godot resource'],
  [bytesOf('saved.scn').subarray(0, 2000), 'damaged or cut off'],
  [patched('saved.scn', 20, 7), 'the binary format of Godot 4.6 is not read'],
  [patched('compressed.scn', 12, 2 ** 30), 'unpacks to 1 GiB; the limit is 512 MiB'],
])('a file is refused with its cause (%#)', (bytes, cause) => {
  expect(() => readBinaryResource(bytes)).toThrow(cause)
})

test.each([0, 1])('surface %d, plain or compressed, is the prism that it was made from', (index) => {
  const prism = primitiveSurface(new Resource('PrismMesh', new Map([['size', [1, 2, 3]]])))!.read(0)
  const { submesh } = surfacesOf(savedMesh, 'Prism', new NotDrawn())[index]
  const cornersOf = ({ attributes, indices }: typeof prism, name: string, scale = 1) => {
    const { size, data } = attributes[name]
    return [...indices].map((at) => Array.from(data.subarray(size * at, size * (at + 1)), (value) => value * scale))
  }
  const mesh = submesh.read(0)
  // Godot makes the two gables and the two slopes in turn, where we make each side whole.
  const sorted = (of: typeof prism, name: string, scale?: number) => {
    const keys = [cornersOf(of, 'position'), cornersOf(of, 'normal')]
    const rank = (i: number) =>
      keys.flatMap((key) => key[i]).reduce((sum, value) => 31 * sum + Math.round(9 * value), 0)
    return [...cornersOf(of, name, scale).entries()]
      .sort(([a], [b]) => rank(a) - rank(b))
      .flatMap(([, corner]) => corner)
  }
  for (const name of ['position', 'normal', 'uv']) expect(sorted(mesh, name)).toEqual(near(sorted(prism, name)))
  expect(sorted(submesh.read(1), 'uv')).toEqual(near(sorted(prism, 'uv', 4)))
  expect(cornersOf(mesh, 'color')[0]).toEqual(near([1, 0, 0.2, 1]))
})

test.each(['saved.scn', 'compressed.scn'])('a damaged %s is read or refused, and so is its mesh', (name) => {
  const length = bytesOf(name).length
  const edits = fc.array(fc.tuple(fc.nat(length - 1), fc.constantFrom(0, 1, 2, 30, 127, 255)), {
    minLength: 1,
    maxLength: 3,
  })
  const property = fc.property(edits, (changes) => {
    const bytes = bytesOf(name)
    for (const [at, value] of changes) bytes[at] = value
    try {
      const mesh = readBinaryResource(bytes).nodes.at(-1)?.properties.get('mesh')
      const surfaces = mesh instanceof Resource ? surfacesOf(mesh, '', new NotDrawn()) : []
      return surfaces.every(({ submesh }) => submesh.read(0).indices.length === 3 * submesh.triangles)
    } catch (error) {
      return error instanceof InputError
    }
  })
  expect(fc.check(property, { seed: 1, numRuns: 500 }).counterexample).toBeNull()
})
