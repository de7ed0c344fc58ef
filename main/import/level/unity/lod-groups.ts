/** The range over which each renderer of a LOD group is drawn. */
import { mat4, vec3 } from 'gl-matrix'
import { perObject } from '../../../../core/base/cache.ts'
import type { Vec3 } from '../../../../core/base/vectors.ts'
import { boundsOfPoints, joinBounds, movedBounds, sizeOf, sphereAround } from '../../../../core/scene/bounds.ts'
import type { NodeFlags } from '../../../../core/scene/model.ts'
import type { Submesh } from '../../model/asset.ts'
import type { SceneObject } from './scene-object.ts'
import { enabledComponent, type GameObject } from './tree.ts'

type LodFlags = Pick<NodeFlags, 'range' | 'isCoarserLod'>
/** The meshes that are drawn, by renderer. The matrices are right-handed. */
type Drawn = Map<SceneObject, { submeshes: Submesh[]; worldFromMesh: mat4 }>

const boundsOf = perObject((submesh: Submesh) => {
  try {
    return [boundsOfPoints(submesh.read(0).attributes.position.data)]
  } catch {
    // The model's builder names a damaged mesh, and leaves it out.
    return []
  }
})

/** A group that Unity makes for a model has no saved size, and takes that of its meshes. */
function extentOf(
  object: GameObject,
  group: SceneObject,
  members: SceneObject[],
  drawn: Drawn,
): { center: Vec3; size: number } {
  if (group.value('m_Size').exists) {
    const point = group.numbers('m_LocalReferencePoint', 'xyz', [0, 0, 0])
    const [x, y, z] = vec3.transformMat4(point, point, object.worldFromObject)
    return {
      center: [x, y, -z],
      size: group.number('m_Size', 1) * Math.max(...mat4.getScaling([0, 0, 0], object.worldFromObject)),
    }
  }
  const boxes = members.flatMap((renderer) => {
    const { submeshes, worldFromMesh } = drawn.get(renderer)!
    return submeshes.flatMap(boundsOf).map((bounds) => movedBounds(bounds, worldFromMesh))
  })
  if (boxes.length === 0) return { center: [0, 0, 0], size: 0 }
  const box = joinBounds(boxes)
  return { center: sphereAround(box).center as Vec3, size: Math.max(...sizeOf(box)) }
}

export function lodFlagsOf(objects: GameObject[], drawn: Drawn): Map<SceneObject, LodFlags> {
  const flags = new Map<SceneObject, LodFlags>()
  for (const object of objects) {
    const group = enabledComponent(object, 'LODGroup')
    if (!group) continue
    const levels = group.itemPaths('m_LODs').map((path) => ({
      height: group.number(`${path}.screenRelativeHeight`, 0),
      renderers: group
        .itemPaths(`${path}.renderers`)
        .flatMap((item) => group.link(`${item}.renderer`) ?? [])
        .filter((renderer) => drawn.has(renderer)),
    }))
    const extent = extentOf(object, group, levels.find(({ renderers }) => renderers.length > 0)?.renderers ?? [], drawn)
    for (const [level, { height, renderers }] of levels.entries()) {
      for (const renderer of renderers) {
        // A renderer may be in several levels.
        const finer = flags.get(renderer)
        const to = finer ? finer.range!.to : (levels[level - 1]?.height ?? null)
        const range = { by: 'screen-height', ...extent, from: height, to } as const
        flags.set(renderer, { range, ...(to !== null && { isCoarserLod: true }) })
      }
    }
  }
  return flags
}
