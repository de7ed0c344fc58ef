/** Shadows by ray casting, which shares nothing with the shadow maps. */
import { mat4, vec3 } from 'gl-matrix'
import type { MeshScene } from '../../../core/scene/mesh-scene.ts'
import { placedCorners } from '../garden/fixtures.ts'

const minus = (a: vec3, b: vec3) => vec3.subtract([0, 0, 0], a, b)
const cross = (a: vec3, b: vec3) => vec3.cross([0, 0, 0], a, b)

function trianglesOf(scene: MeshScene) {
  return scene.objects.flatMap((object) => {
    const corners = placedCorners(scene, object)
    const { indices, attributes } = object.geometry.mesh
    const image = object.surface.alpha === 'cutout' ? object.surface.texture!.levels()[0] : null
    return Array.from({ length: corners.length / 3 }, (_, i) => {
      const [a, b, c] = corners.slice(3 * i)
      const [ab, ac] = [minus(b, a), minus(c, a)]
      const normal = cross(ab, ac)
      const [towardB, towardC] = [cross(ac, normal), cross(normal, ab)].map((side) =>
        vec3.scale(side, side, 1 / vec3.squaredLength(normal)),
      )
      const isSolid = (atB: number, atC: number) => {
        if (!image) return true
        const [u, v] = [0, 1].map((axis) =>
          [1 - atB - atC, atB, atC].reduce(
            (sum, weight, k) => sum + weight * attributes.uv.data[2 * indices[3 * i + k] + axis],
            0,
          ),
        )
        return image.data[4 * (Math.floor(v * image.height) * image.width + Math.floor(u * image.width)) + 3] > 127
      }
      return { object, a, normal, towardB, towardC, isSolid }
    })
  })
}

/** The nearest hit, as a share of the way. */
function trace(triangles: ReturnType<typeof trianglesOf>, from: vec3, way: vec3) {
  let nearest = 1
  const fromA: vec3 = [0, 0, 0]
  for (const { a, normal, towardB, towardC, isSolid } of triangles) {
    const share = -vec3.dot(vec3.subtract(fromA, from, a), normal) / vec3.dot(way, normal)
    if (!(share > 1e-5 && share < nearest)) continue
    vec3.scaleAndAdd(fromA, fromA, way, share)
    const [atB, atC] = [vec3.dot(fromA, towardB), vec3.dot(fromA, towardC)]
    if (atB >= 0 && atC >= 0 && atB + atC <= 1 && isSolid(atB, atC)) nearest = share
  }
  return nearest
}

/** For each pixel: 1 where a caster hides the first light, 0 where none does, and NaN on the background. */
export function castShadows(scene: MeshScene) {
  const { camera, view, lights } = scene
  const [{ kind, position, direction }] = lights
  const [width, height] = view.screen
  const triangles = trianglesOf(scene)
  const casters = triangles.filter(({ object }) => object.castsShadow)
  const worldFromClip = mat4.multiply(Array.from<number>({ length: 16 }), camera.clipFromView, camera.viewFromWorld)
  mat4.invert(worldFromClip, worldFromClip)
  return Array.from({ length: width * height }, (_, pixel) => {
    const [x, y] = [(2 * (pixel % width) + 1) / width - 1, (2 * Math.floor(pixel / width) + 1) / height - 1]
    const [near, far] = [-1, 1].map((z) => vec3.transformMat4([0, 0, 0], [x, y, z], worldFromClip))
    const share = trace(triangles, near, minus(far, near))
    if (share === 1) return NaN
    const hit = vec3.lerp([0, 0, 0], near, far, share)
    const toLight = kind === 'directional' ? vec3.scale([0, 0, 0], direction, -100) : minus(vec3.clone(position), hit)
    return Number(trace(casters, hit, toLight) < 1)
  })
}
