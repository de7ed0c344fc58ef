/** The faces of Godot's CSG primitives, with its defaults and UVs. */
import { vec3 } from 'gl-matrix'
import {
  countIn,
  flagIn,
  numberIn,
  numbersIn,
  type Properties,
} from '../../../../../core/formats/levels/godot/properties.ts'
import type { Mesh } from '../../../../../core/frame/pass.ts'
import { sinCos } from '../../patches.ts'
import { checkCsgCount, type Corner, type Faces } from './brush.ts'

/** A quad's corners in turn, as steps along two directions. */
const QUAD = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
]

function box(properties: Properties, faces: Faces): void {
  const size = numbersIn(properties, 'size', [1, 1, 1])
  for (const sign of [1, -1]) {
    for (const axis of [0, 1, 2]) {
      const corners = QUAD.map(([v, u]): Corner => {
        const unit = [1, sign * (1 - 2 * u), 1 - 2 * v]
        const [x, y, z] = size.map((length, k) => (sign * length * unit[(k - axis + 3) % 3]) / 2)
        return [x, y, z, u, v]
      })
      faces.quad(corners)
    }
  }
}

function sphere(properties: Properties, faces: Faces): void {
  const radius = numberIn(properties, 'radius', 0.5)
  const [rings, segments] = [countIn(properties, 'rings', 6, 2), countIn(properties, 'radial_segments', 12, 4)]
  const isSmooth = flagIn(properties, 'smooth_faces', true)
  const cornerAt = (u: number, v: number): Corner => {
    const [[x, z], [out, y]] = [sinCos(u), sinCos(v / 2)]
    return [x * out * radius, y * radius, z * out * radius, u, v]
  }
  checkCsgCount('triangles', 2 * segments * (rings - 1))
  for (let ring = 0; ring < rings; ring++) {
    for (let segment = 0; segment < segments; segment++) {
      const [a, b, c, d] = QUAD.map(([across, down]) => cornerAt((segment + across) / segments, (ring + down) / rings))
      if (ring > 0) faces.triangle(a, b, c, isSmooth)
      if (ring < rings - 1) faces.triangle(c, d, a, isSmooth)
    }
  }
}

/** Godot gives the last side a u that runs back to 0, here and on a torus. */
function cylinder(properties: Properties, faces: Faces): void {
  const [radius, top] = [numberIn(properties, 'radius', 0.5), numberIn(properties, 'height', 2) / 2]
  const sides = countIn(properties, 'sides', 8, 3)
  const [isCone, isSmooth] = [flagIn(properties, 'cone'), flagIn(properties, 'smooth_faces', true)]
  checkCsgCount('triangles', sides * (isCone ? 2 : 4))
  for (let side = 0; side < sides; side++) {
    const [a, b, c, d] = QUAD.map(([across, v]): Corner => {
      const u = ((side + across) % sides) / sides
      const [z, x] = sinCos(u).map((value) => (isCone && v ? 0 : value * radius))
      return [x, v ? top : -top, z, u, v]
    })
    const onCap = ([x, y, z]: Corner, [uvX]: Corner): Corner => [x, y, z, 0.5 + uvX / (2 * radius), 0]
    faces.triangle(a, b, c, isSmooth)
    faces.triangle(onCap(b, b), onCap(a, a), [0, -top, 0, 0.5, 0.5])
    if (isCone) continue
    faces.triangle(c, d, a, isSmooth)
    faces.triangle(onCap(d, b), onCap(c, a), [0, top, 0, 0.5, 0.5])
  }
}

function torus(properties: Properties, faces: Faces): void {
  const [inner, outer] = [numberIn(properties, 'inner_radius', 0.5), numberIn(properties, 'outer_radius', 1)]
  const [sides, ringSides] = [countIn(properties, 'sides', 8, 3), countIn(properties, 'ring_sides', 6, 3)]
  const thickness = Math.abs(outer - inner) / 2
  if (thickness === 0) return
  checkCsgCount('triangles', 2 * sides * ringSides)
  const cornerAt = (u: number, v: number): Corner => {
    const [[z, x], [up, out]] = [sinCos(u), sinCos(v)]
    const radius = (inner + outer) / 2 + out * thickness
    return [x * radius, up * thickness, z * radius, u, v]
  }
  for (let side = 0; side < sides; side++) {
    for (let ring = 0; ring < ringSides; ring++) {
      const corners = QUAD.map(([i, j]) => cornerAt(((side + i) % sides) / sides, ((ring + j) % ringSides) / ringSides))
      faces.quad(corners, flagIn(properties, 'smooth_faces', true))
    }
  }
}

export const SOLIDS = new Map([
  ['CSGBox3D', box],
  ['CSGSphere3D', sphere],
  ['CSGCylinder3D', cylinder],
  ['CSGTorus3D', torus],
])

/** A triangle is smooth if its corners' normals differ. */
export function addMesh({ attributes, indices }: Mesh, faces: Faces): void {
  const valuesOf = (name: string, size: number, vertex: number): number[] =>
    Array.from({ length: size }, (_, k) => (name in attributes ? attributes[name].data[size * vertex + k] : 0))
  for (let i = 0; i < indices.length; i += 3) {
    const vertices = [indices[i], indices[i + 2], indices[i + 1]]
    const [a, b, c] = vertices.map((at) => [...valuesOf('position', 3, at), ...valuesOf('uv', 2, at)] as Corner)
    const normals = vertices.map((at) => valuesOf('normal', 3, at))
    const isSmooth = normals.some((normal) => !vec3.equals(normal, normals[0]))
    faces.triangle(a, b, c, isSmooth)
  }
}
