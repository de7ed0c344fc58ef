import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { triangulated } from '../../../main/import/model/polygons.ts'
import { Scanner } from '../../../main/import/model/scanner.ts'
import { pngOf } from '../../support/fixtures.ts'
import { atCorners, cornersOf } from '../../support/models.ts'
import { alphasOf, codesOf, CORNERS, HOLES, LEAF, MTL, OBJ, openModel } from './model-samples.ts'

const POINTS = 'v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n'

test.each<[string, (text: string) => string | Buffer]>([
  ['as written', (text) => text],
  ['from Windows', (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le')],
  ['from an old Mac', (text) => text.replaceAll('\n', '\r')],
  ['indented, with no last line end', (text) => text.trimEnd().replace(/^/gm, '  ')],
  ['with comments', (text) => text.replace(/^([vfK].*)$/gm, '# from C:\\art\\\n$1 # a note')],
  ['with continued lines', (text) => text.replace(/^([vf] \S+) /gm, '$1 \\\r\n')],
  ['with decimal commas and exponents', (text) => text.replace(/ 1\n/g, ' +0,1E1\n').replace(/ 0\n/g, ' 0,000\n')],
  ['with indices from the end', (text) => text.replace(/^f.*/m, 'f -4/-2 -3/-2 -2/-1 -1/-1')],
])('an OBJ %s brings its material and texture', async (how, saved) => {
  const files = { 'a.obj': saved(OBJ), 'art/my card.mtl': saved(MTL), 'art/maps/leaf.png': pngOf(LEAF) }
  const opened = await openModel(files)
  const { model } = opened
  expect([cornersOf(model), model.images, model.nodes[0].id, opened.files.length]).toEqual([CORNERS, [LEAF], 'card', 3])
  expect(atCorners(model, 'uv').slice(0, 3)).toEqual(['0 1', '0 1', '1 0'])
  expect(model.materials).toMatchObject([{ name: 'leaf', alpha: 'cutout', baseColor: [1, 1, 1, 1] }])
  const doubt = /no last line end/.test(how) ? ['may-be-cut-off'] : []
  expect(codesOf(opened)).toEqual([...doubt, 'units-assumed', 'cutout-assumed'])
})

test.each([
  [undefined, 'art/my card.mtl is missing'],
  ['', 'no .mtl file defines leaf'],
  ['newmtl leaf\nKd 0.5 0.', 'my card.mtl: line 2 is cut off or malformed'],
])('an OBJ opens without its materials, and says why (%#)', async (library, cause) => {
  const opened = await openModel({ 'a.obj': OBJ, ...(library !== undefined && { 'art/my card.mtl': library }) })
  expect([cornersOf(opened.model), codesOf(opened)]).toEqual([CORNERS, ['materials-missing', 'units-assumed']])
  expect(opened.findings[0].message).toContain(cause)
})

test('an object has a part for each material, however its faces are spread over the file', async () => {
  const faces = 'o a\nusemtl x\nf 1 2 3\nusemtl y\nf 1 2 3\ng b\nf 1 2 3\nl 1 2\no a\nusemtl x\nf 1 3 4'
  const library =
    'newmtl x\nKd 0.5\nKe 0 1 0\nd 0.25\nnewmtl y\nTr 0\nmap_Kd -bm 1 -s 2 3 1 -clamp on -o 4 5 a leaf.png'
  const opened = await openModel({
    'a.obj': `mtllib a.mtl\n${POINTS}${faces}`,
    'a.mtl': library,
    'a leaf.png': pngOf(LEAF),
  })
  const { nodes, parts, materials } = opened.model
  expect(nodes.map((node) => [node.id, ...node.parts.map((part) => parts[part].mesh.indices.length)])).toEqual([
    ['a', 6, 3],
    ['b', 3],
  ])
  expect(materials).toMatchObject([
    { baseColor: [0.5, 0.5, 0.5, 0.25], emissive: [0, 1, 0], alpha: 'blend' },
    { texture: { wrap: ['clamp', 'clamp'] } },
  ])
  expect(codesOf(opened)).toContain('points-and-lines')
})

test.each([
  ['Tr 0.25', 0.75],
  ['Tr 1.000000', 1],
  ['d 0.25\nTr 0.25', 0.25],
  ['Tr 0.25\nd 0.25', 0.25],
  ['d -halo 0.5', 0.5],
  ['Tf 0.25 0.5 0.75', 0.5],
  ['Tf 0 0 0', 1],
  ['d 1\nTf 0.5 0.5 0.5', 1],
  ['Kd spectral paint.rfl', 1],
])('%j is an opacity of %d', async (lines, opacity) => {
  const library = `newmtl other\nd 0.5\nnewmtl x\n${lines}\n`
  const { model } = await openModel({ 'a.obj': `mtllib a.mtl\n${POINTS}usemtl x\nf 1 2 3\n`, 'a.mtl': library })
  expect(model.materials[0].baseColor[3]).toBe(opacity)
})

const withMaterial = (lines: string) =>
  openModel({
    'a.obj': `mtllib a.mtl\n${POINTS}usemtl x\nf 1 2 3\n`,
    'a.mtl': `newmtl x\n${lines}\n`,
    'holes.png': pngOf(HOLES),
    'leaf.png': pngOf(LEAF),
  })

test.each<[string, number[]]>([
  ['map_d holes.png', [0, 255, 255, 255]],
  ['d 0\nmap_d -imfchan l holes.png', [0, 255, 255, 255]],
  ['map_Kd leaf.png\nmap_d holes.png', [0, 0, 255, 255]],
])('%j cuts out', async (lines, alphas) => {
  const opened = await withMaterial(lines)
  expect([opened.model.materials[0].alpha, alphasOf(opened), codesOf(opened)]).toEqual([
    'cutout',
    alphas,
    ['units-assumed'],
  ])
})

test.each([
  ['d 0.0', 'opacity-zero'],
  ['map_Bump leaf.png', 'maps-left-out'],
])('%j is opaque, with a finding', async (lines, code) => {
  const opened = await withMaterial(lines)
  expect(opened.model.materials).toMatchObject([{ alpha: 'opaque', baseColor: [0.6, 0.6, 0.6, 1] }])
  expect(codesOf(opened)).toEqual(['units-assumed', code])
})

test.each([
  ['s 1', 's 1', '0.707 0 0.707'],
  ['s 1', 's 2', '0 0 1'],
  ['s off', 's off', '0 0 1'],
])('faces under %j and %j have the normal %s where they meet', async (one, other, normal) => {
  const { model } = await openModel({ 'a.obj': `${POINTS}v 0 0 1\n${one}\nf 1 2 4\n${other}\nf 1 4 5\n` })
  expect(atCorners(model, 'normal').slice(0, 2)).toEqual([normal, '0 0 1'])
})

test('a face of two corners is a loose edge, and a free-form surface is named', async () => {
  const opened = await openModel({ 'a.obj': `${POINTS}f 1 4\nf 1 2 3\nf 2 4\no vase\nsurf 0 1 0 1 1 2 3 4\n` })
  expect(cornersOf(opened.model)).toEqual(CORNERS.slice(0, 3))
  expect(codesOf(opened)).toEqual(['units-assumed', 'points-and-lines', 'left-out'])
})

test('normals and vertex colours are read, and corners that are alike share a vertex', async () => {
  const text = `${POINTS.replace('\n', ' 1 0.5 0\n')}vn 0 1 0\nf 1//1 2//1 3//1\nf 1//1 3//1 4//1`
  const { model } = await openModel({ 'a.obj': text })
  expect([atCorners(model, 'normal')[0], ...atCorners(model, 'color').slice(0, 2)]).toEqual([
    '0 1 0',
    '1 0.5 0 1',
    '1 1 1 1',
  ])
  expect(model.parts[0].mesh.attributes.position.data).toHaveLength(12)
})

test.each([
  ['line 5 names a vertex that is not there', `${POINTS}f 1 2 9\n`],
  ['line 5 names a vertex that is not there', `${POINTS}f 0 1 2\n`],
  ['line 2 is cut off: it needs three values', 'v 0 0 0\r\nv 1 0\r\nv 0 1 0\r\nv 1 1 0\r\nf 1 2 3\r\n'],
  ['line 5 is cut off: it needs three values', `${POINTS}f 1 2`],
  ['line 6 is cut off: its corners are not all written alike', `${POINTS}vn 0 0 1\nf 1//1 2//1 3`],
  ['line 6 is cut off: its corners are not all written alike', `${POINTS}vn 0 0 1\nf 1//1 2//1 3//`],
  ['line 6 is cut off: no face follows its vertex', `${POINTS}f 1 2 3\nv 1 1 0.2`],
  ['it has no faces, only points or lines', POINTS],
  ['this is not OBJ: it has no vertices', '<html>Not found</html>'],
  ['the model has 20,000,001 triangles; the limit is 20,000,000', `${POINTS}f${' 1'.repeat(20_000_003)}`],
  [
    'object "defaultobject": the model has 100,002 corners in one concave polygon; the limit is 100,000',
    `${POINTS}f${' 1 2 3 4 3 4'.repeat(16_667)}`,
  ],
])('%s', async (cause, text) => {
  await expect(openModel({ 'a.obj': text })).rejects.toMatchObject({ name: 'InputError', message: `a.obj: ${cause}` })
})

describe('properties', () => {
  test('a number is read as the language reads it', () => {
    const written = fc.oneof(
      fc.double({ noNaN: true }).map(String),
      fc.tuple(fc.float({ min: -1e6, max: 1e6, noNaN: true }), fc.nat(12)).map(([n, places]) => n.toFixed(places)),
    )
    fc.assert(
      fc.property(written, (text) => {
        expect(new Scanner(`${text} 7`, '/').number()).toBe(Number(text))
      }),
      { seed: 1, numRuns: 2000 },
    )
  })

  test('a polygon of n corners gives n − 2 triangles that use them all, however it is twisted', () => {
    const points = fc.array(fc.tuple(fc.nat(3), fc.nat(3), fc.nat(1)), { minLength: 3, maxLength: 12 })
    const check = fc.property(points, (polygon) => {
      const position = { size: 3, values: polygon.flat(), indices: Int32Array.from(polygon.keys()) }
      const { attributes, indices } = triangulated(
        { starts: Int32Array.of(0, polygon.length), channels: { position } },
        [0],
      )
      expect([indices.length / 3, new Set(indices).size]).toEqual([
        polygon.length - 2,
        attributes.position.data.length / 3,
      ])
    })
    fc.assert(check, { seed: 3, numRuns: 500 })
  })

  test('the triangles of a concave polygon cover its area, and face as it does, in any plane', () => {
    const radii = fc.array(fc.integer({ min: 1, max: 50 }), { minLength: 4, maxLength: 30 })
    const check = fc.property(radii, fc.nat(2), fc.constantFrom(1, -1), (star, axis, turn) => {
      const angle = (2 * Math.PI * turn) / star.length
      const points = star.map((radius, i) => [radius * Math.cos(i * angle), radius * Math.sin(i * angle), 5])
      const values = points.flatMap((point) => [0, 1, 2].map((k) => point[(k + axis) % 3]))
      const position = { size: 3, values, indices: Int32Array.from(star.keys()) }
      const { indices } = triangulated({ starts: Int32Array.of(0, star.length), channels: { position } }, [0])
      const areas = Array.from({ length: indices.length / 3 }, (_, i) => {
        const [a, b, c] = [0, 1, 2].map((k) => points[indices[i * 3 + k]])
        return (turn * ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]))) / 2
      })
      const wedges = star.map((radius, i) => (radius * star.at(i - 1)! * Math.abs(Math.sin(angle))) / 2)
      expect(Math.min(...areas)).toBeGreaterThan(-1e-6)
      expect(areas.reduce((a, b) => a + b)).toBeCloseTo(
        wedges.reduce((a, b) => a + b),
        6,
      )
    })
    fc.assert(check, { seed: 2, numRuns: 300 })
  })
})
