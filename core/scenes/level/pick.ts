import { mat4, vec3 } from 'gl-matrix'
import { perObject } from '../../base/cache.ts'
import type { Vec3 } from '../../base/vectors.ts'
import type { Texture, Wrap } from '../../frame/pass.ts'
import type { MeshScene, SceneObject } from '../../scene/mesh-scene.ts'
import { castRay, type Hit, type Ray } from '../../scene/rays.ts'

/** From the near plane, through a point that is measured from the picture's top left corner. */
export function rayThrough({ camera, view }: MeshScene, xPx: number, yPx: number): Ray {
  const worldFromClip = mat4.multiply(Array.from<number>({ length: 16 }), camera.clipFromView, camera.viewFromWorld)
  mat4.invert(worldFromClip, worldFromClip)
  const [x, y] = [xPx, yPx].map((pixels, axis) => (2 * pixels) / view.screen[axis] - 1)
  const [origin, farther] = [-1, 0.9].map((z) => vec3.transformMat4([0, 0, 0], [x, y, z], worldFromClip))
  return { origin, direction: vec3.normalize(farther, vec3.subtract(farther, farther, origin)) }
}

const imageOf = perObject((texture: Texture) => texture.levels()[0])

function wrapped(uv: number, side: number, wrap: Wrap = 'clamp'): number {
  const share = { clamp: uv, repeat: uv - Math.floor(uv), mirror: Math.abs(uv - 2 * Math.round(uv / 2)) }[wrap]
  return Math.min(side - 1, Math.max(0, Math.floor(share * side)))
}

/** False in the holes of a cutout. */
export function isSolid({ object: { surface, geometry }, firstIndex, weights }: Hit<SceneObject>): boolean {
  const { texture } = surface
  if (surface.alpha !== 'cutout' || !texture) return true
  const { indices, attributes } = geometry.mesh
  const { width, height, data } = imageOf(texture)
  const [x, y] = [width, height].map((side, axis) => {
    const uv = weights.reduce(
      (sum, weight, k) => sum + weight * attributes.uv.data[2 * indices[firstIndex + k] + axis],
      0,
    )
    return wrapped(uv, side, texture.wrap?.[axis])
  })
  return (data[4 * (y * width + x) + 3] / 255) * surface.baseColor[3] >= surface.cutoff
}

/** What is seen at a point of the picture: back faces that are culled and the holes of cutouts let the ray through. */
export function pickObject(scene: MeshScene, xPx: number, yPx: number): { id: string; pointWorld: Vec3 } | null {
  const ray = rayThrough(scene, xPx, yPx)
  const hit = castRay(
    scene.objects,
    ray,
    (met) => !met.object.shadowsOnly && (met.isFront || met.object.surface.doubleSided) && isSolid(met),
  )
  return (
    hit && { id: hit.object.id, pointWorld: vec3.scaleAndAdd([0, 0, 0], ray.origin, ray.direction, hit.metres) as Vec3 }
  )
}
