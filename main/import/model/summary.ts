import type { Size } from '../../../core/base/image.ts'
import type { Vec3 } from '../../../core/base/vectors.ts'
import { joinBounds, movedBounds, sizeOf } from '../../../core/scene/bounds.ts'
import {
  triangleCount,
  type Bounds,
  type Model,
  type ModelCamera,
  type ModelLight,
  type ModelMaterial,
  type ModelTexture,
} from '../../../core/scene/model.ts'

type MaterialSummary = Omit<ModelMaterial, 'texture' | 'normalMap'> & Record<'texture' | 'normalMap', Size | null>

export interface ModelSummary extends Record<'triangles' | 'lights' | 'cameras' | 'objects' | 'materials', number> {
  name: string
  textures: number
  /** Metres along x, y and z, of the box around every object's own box. */
  size: Vec3
  lists: {
    objects: { id: string; triangles: number; instances: number }[]
    materials: MaterialSummary[]
    lights: ModelLight[]
    cameras: ModelCamera[]
  }
}

function worldBounds({ nodes, parts }: Model): Bounds {
  const boxes = nodes.flatMap(({ parts: own, worldFromObject }) => {
    const box = joinBounds(own.map((part) => parts[part].bounds))
    const instances = { length: worldFromObject.length / 16 }
    return Array.from(instances, (_, i) => movedBounds(box, worldFromObject.subarray(i * 16, i * 16 + 16)))
  })
  return joinBounds(boxes)
}

export function summarizeModel(model: Model): ModelSummary {
  const { name, nodes, materials, images, lights, cameras } = model
  const sizeOfMap = (map?: ModelTexture): Size | null =>
    map ? { width: images[map.image].width, height: images[map.image].height } : null
  return {
    name,
    triangles: triangleCount(model),
    lights: lights.length,
    cameras: cameras.length,
    objects: nodes.length,
    materials: materials.length,
    textures: images.length,
    size: sizeOf(worldBounds(model)),
    lists: {
      objects: nodes.map((node) => ({
        id: node.id,
        triangles: triangleCount({ ...model, nodes: [node] }),
        instances: node.worldFromObject.length / 16,
      })),
      materials: materials.map((each) => ({
        ...each,
        texture: sizeOfMap(each.texture),
        normalMap: sizeOfMap(each.normalMap),
      })),
      lights,
      cameras,
    },
  }
}
