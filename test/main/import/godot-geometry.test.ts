/** The counts of triangles are those that Godot 4.6 gives for the same scenes. */
import { vec3 } from 'gl-matrix'
import { describe, expect, test } from 'vitest'
import { sumOf } from '../../../core/base/lists.ts'
import { triangleCount, type Model } from '../../../core/scene/model.ts'
import { at, node, readLevel, ROOT, scene, sub } from '../../support/godot-scenes.ts'

const read = (...sections: string[]) => readLevel({ 'main.tscn': scene(...sections) })
const ref = (id: string) => `SubResource("${id}")`
const SHOWN = [ROOT, node('Mesh', 'MeshInstance3D', { mesh: ref('mesh') })]
const bytes = (array: ArrayBufferView) => `PackedByteArray(${new Uint8Array(array.buffer).join(', ')})`

/** Negative if the faces wind the wrong way. */
function volumeOf({ parts }: Model) {
  return sumOf(parts, ({ mesh: { attributes, indices } }) => {
    const corner = (i: number) => attributes.position.data.subarray(3 * indices[i])
    let volume = 0
    for (let i = 0; i < indices.length; i += 3)
      volume += vec3.dot(corner(i), vec3.cross([], corner(i + 1), corner(i + 2)))
    return volume / 6
  })
}

test.each([
  ['BoxMesh', { size: 'Vector3(1, 2, 3)', subdivide_width: 1, subdivide_height: 2, subdivide_depth: 3 }, 104, 6],
  ['BoxMesh', { flip_faces: true }, 12, -1],
  ['PrismMesh', {}, 8, 0.5],
  ['SphereMesh', {}, 4224, 0.522],
  ['CapsuleMesh', {}, 3456, 1.303],
  ['CylinderMesh', {}, 768, 1.568],
  ['CylinderMesh', { top_radius: 0, bottom_radius: 1, rings: 0, radial_segments: 4 }, 12, 4 / 3],
  ['TorusMesh', {}, 4096, 0.918],
  ['TubeTrailMesh', {}, 256, 0.707],
  ['PlaneMesh', { center_offset: 'Vector3(0, 3, 0)', subdivide_width: 1 }, 4, 4],
  ['QuadMesh', { center_offset: 'Vector3(0, 0, 3)' }, 2, 1],
])('%s %j has %d triangles', async (type, values, triangles, volume) => {
  const { model } = await read(sub('mesh', type, values), ...SHOWN)
  expect([triangleCount(model), volumeOf(model)]).toEqual([triangles, expect.closeTo(volume, 2)])
})

describe('an array mesh', () => {
  const surface = (primitive: number, indices: number[]) => {
    // As Godot 4.0 saved it: each position is followed by its normal, here +z.
    const vertices = new Float32Array([0, 1, 1, 0, 1, 1, 1, 0, 0, 0, 1, 0, 1, 0, 1, 0])
    for (let i = 3; i < 16; i += 4) new Uint32Array(vertices.buffer)[i] = 0x7fff7fff
    return `{"format": 4099, "primitive": ${primitive}, "vertex_count": 4, "vertex_data": ${bytes(vertices)},
      "index_count": ${indices.length}, "index_data": ${bytes(new Uint16Array(indices))}}`
  }

  test('keeps its good surfaces, and names lines and damage', async () => {
    const surfaces = [surface(1, [0, 1]), surface(3, [0, 1, 9]), surface(4, [0, 1, 2, 3])]
    const { model, notDrawn } = await read(sub('mesh', 'ArrayMesh', { _surfaces: `[${surfaces.join()}]` }), ...SHOWN)
    expect([triangleCount(model), volumeOf(model)]).toEqual([2, expect.closeTo(1 / 3)])
    expect(model.parts[0].mesh.attributes.normal.data[5]).toBeCloseTo(1)
    expect(notDrawn).toEqual(['1 particle system: Mesh', '1 missing file: the mesh of Mesh (it is damaged)'])
  })
})

test('a MultiMesh is one batch of its visible instances', async () => {
  const rows = [1, 2, 3].map((x) => `0, -1, 0, ${x}, 1, 0, 0, 5, 0, 0, 1, 6, 1, 1, 1, 1`)
  const values = { transform_format: 1, use_colors: true, instance_count: 3, visible_instance_count: 2 }
  const { model, flags } = await read(
    sub('many', 'MultiMesh', { ...values, mesh: ref('box'), buffer: `PackedFloat32Array(${rows.join()})` }),
    ROOT,
    node('Grass', 'MultiMeshInstance3D', { multimesh: ref('many') }),
  )
  expect([...model.nodes[0].worldFromObject.subarray(16)]).toEqual([0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 2, 5, 6, 1])
  expect(flags.Grass.isBatch).toBe(true)
})

test('a GridMap is one batch for each item in each octant', async () => {
  const cell = (x: number, item: number, turn = 0) => [x & 0xffff, 0xffff, item + (turn << 16)]
  const cells = [cell(0, 0, 16), cell(7, 0), cell(-1, 0), cell(1, 1), cell(2, 9)].flat()
  const items = { 'item/0/name': '"Wall"', 'item/0/mesh': ref('box'), 'item/0/mesh_transform': at(1, 0, 0) }
  const { model, places, flags } = await read(
    sub('library', 'MeshLibrary', { ...items, 'item/1/mesh': ref('box'), 'item/1/mesh_cast_shadow': 0 }),
    ROOT,
    node('Grid', 'GridMap', { mesh_library: ref('library'), data: `{"cells": PackedInt32Array(${cells.join()})}` }),
  )
  expect(places).toEqual({
    'Grid Wall 0 0 -1': [1, 1, -2],
    'Grid Wall -1 0 -1': [0, 1, -1],
    'Grid item 1 0 0 -1': [3, 1, -1],
  })
  expect([triangleCount(model), ...Object.values(flags).map(({ casts }) => casts)]).toEqual([48, true, true, false])
})

describe('CSG', () => {
  const ELL = 'PackedVector2Array(1, 0, 3, 0, 3, 1, 2, 1, 2, 2, 1, 2)'
  const LINE = sub('line', 'Curve3D', {
    _data:
      '{"points": PackedVector3Array(0,0,0, 0,0,0, 0,0,0, 0,0,0, 0,0,0, 4.5,0,0), "tilts": PackedFloat32Array(0, 0)}',
  })
  const SWEPT = { mode: 2, path_node: 'NodePath("../Path")' }

  test.each([
    ['CSGBox3D', { flip_faces: true }, 12, -1],
    ['CSGSphere3D', { rings: 2, radial_segments: 4, radius: 1 }, 8, 4 / 3],
    ['CSGCylinder3D', {}, 32, Math.SQRT2],
    ['CSGTorus3D', { sides: 4, ring_sides: 4 }, 32, 0.375],
    ['CSGMesh3D', { mesh: ref('box') }, 12, 1],
    ['CSGPolygon3D', { polygon: ELL, depth: 3 }, 20, 9],
    ['CSGPolygon3D', { mode: 1 }, 32, 2 * Math.SQRT2],
    ['CSGPolygon3D', SWEPT, 44, 4.5],
    ['CSGPolygon3D', { ...SWEPT, path_simplify_angle: 1 }, 12, 4.5],
  ])('%s %j has %d triangles', async (type, values, triangles, volume) => {
    const { model } = await read(
      LINE,
      ROOT,
      node('Path', 'Path3D', { curve: ref('line') }),
      node('Shape', type, values),
    )
    expect([triangleCount(model), volumeOf(model)]).toEqual([triangles, expect.closeTo(volume, 3)])
  })

  test.each([
    [0, 1.875],
    [1, 0.125],
    [2, 0.875],
  ])('operation %d gives one object with both materials', async (operation, volume) => {
    const { model } = await read(
      sub('red', 'StandardMaterial3D', { albedo_color: 'Color(1, 0, 0, 1)' }),
      ROOT,
      node('Block', 'CSGCombiner3D'),
      node('Block/A', 'CSGBox3D'),
      node('Block/B', 'CSGBox3D', { operation, transform: at(0.5, 0.5, 0.5), material: ref('red') }),
      node('Block/Hidden', 'CSGSphere3D', { visible: false, radius: 9 }),
    )
    expect(model.nodes.map(({ id, parts }) => [id, parts.length])).toEqual([['Block', 2]])
    expect(volumeOf(model)).toBeCloseTo(volume)
  })

  test('a mesh that is not closed is named, and the rest is drawn', async () => {
    const sheet = node('Sheet', 'CSGMesh3D', { mesh: ref('plane') })
    const { model, notDrawn } = await read(sub('plane', 'PlaneMesh'), ROOT, sheet, node('Box', 'CSGBox3D'))
    expect(triangleCount(model)).toBe(12)
    expect(notDrawn).toEqual(['1 unsupported object: Sheet (a CSG shape that is not a closed solid)'])
  })
})

test.each([
  [[sub('mesh', 'SphereMesh', { rings: 1e6, radial_segments: 1e6 }), ...SHOWN], 'triangles as drawn; the limit'],
  [[ROOT, node('Ball', 'CSGSphere3D', { rings: 1e6, radial_segments: 1e6 })], 'triangles; the limit is 1,000,000'],
  [[ROOT, node('Vase', 'CSGPolygon3D', { mode: 1, spin_sides: 1e9 })], 'the limit is 1,000,000'],
])('a shape that would be huge is refused before it is made (%#)', async (sections, cause) => {
  await expect(read(...sections)).rejects.toThrow(cause)
})
