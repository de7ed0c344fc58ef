/** The order in which Unity draws 2D renderers: by sorting layer, order in layer, distance, and then to suit batches. */
import { vec3, type ReadonlyMat4 } from 'gl-matrix'
import { oncePer } from '../../../../core/base/cache.ts'
import type { Vec3 } from '../../../../core/base/vectors.ts'
import { UnityValue, type Reference } from '../../../../core/formats/levels/unity/value.ts'
import { pipelineOf } from './context.ts'
import type { ProjectFiles } from './project-files.ts'
import type { SceneObject } from './scene-object.ts'
import { enabledComponent, type GameObject } from './tree.ts'

/** `TransparencySortMode.CustomAxis`. */
const CUSTOM_AXIS = 3

/** The settings of the 2D renderer that the project's pipeline asset starts with, if it has one. */
async function pipelineRenderer(project: ProjectFiles): Promise<UnityValue> {
  const follow = async (reference: Reference | undefined): Promise<UnityValue> => {
    const path = reference?.guid && project.guids.find(reference.guid, ['asset'])
    if (!path) return UnityValue.NONE
    return (await project.documentIn(path, reference.fileId))?.fields ?? UnityValue.NONE
  }
  const pipeline = await follow(await pipelineOf(project))
  const renderers = pipeline.field('m_RendererDataList').items()
  return follow(renderers[pipeline.field('m_DefaultRendererIndex').number(0)]?.reference)
}

/** A list of numbers that sorts like a word. It has four for each sorting group around a renderer, and four for that. */
export type SortKey = number[]

export function byKey(a: SortKey, b: SortKey): number {
  const at = a.findIndex((part, index) => part !== b[index])
  return at < 0 ? 0 : a[at] - (b[at] ?? 0)
}

/** Gives the key of a renderer at a point of the world. Of those that tie, the ones with one `batch` go together. */
export async function sortKeys(
  project: ProjectFiles,
  worldFromCamera: ReadonlyMat4,
): Promise<(object: GameObject, renderer: SceneObject, point: Vec3, batch: unknown) => SortKey> {
  const graphics = await project.settings('GraphicsSettings')
  const custom = [await pipelineRenderer(project), graphics].find(
    (each) => each.field('m_TransparencySortMode').number(0) === CUSTOM_AXIS,
  )
  const forward: Vec3 = [worldFromCamera[8], worldFromCamera[9], worldFromCamera[10]]
  const axis = custom?.field('m_TransparencySortAxis').numbers('xyz', forward) ?? forward
  // A renderer writes the id with a sign, and the list of layers without.
  const listed = (await project.settings('TagManager')).field('m_SortingLayers').items()
  const ids = listed.map((layer) => layer.field('uniqueID').number(0) | 0)
  const layerOf = (sorted: SceneObject): number => {
    if (ids.length === 0) return sorted.number('m_SortingLayer', 0)
    const index = ids.indexOf(sorted.number('m_SortingLayerID', 0) | 0)
    return index < 0 ? ids.indexOf(0) : index
  }
  let ranks = 0
  const rankOf = oncePer<unknown, number>(() => ranks++)
  const keyOf = (sorted: SceneObject, point: Vec3, tie: unknown): SortKey => [
    layerOf(sorted),
    sorted.number('m_SortingOrder', 0),
    // Rounding keeps the error of a matrix from parting sprites that lie in one plane.
    -Math.round(vec3.dot(point, axis) * 1e5),
    rankOf(tie),
  ]
  const groupsAround = oncePer((inner: GameObject): SortKey => {
    const keys: SortKey[] = []
    for (let object: GameObject | undefined = inner; object; object = object.parent) {
      const group = enabledComponent(object, 'SortingGroup')
      if (!group) continue
      keys.unshift(keyOf(group, vec3.transformMat4([0, 0, 0], [0, 0, 0], object.worldFromObject) as Vec3, group))
      if (group.flag('m_SortAtRoot', false)) break
    }
    return keys.flat()
  })
  return (object, renderer, point, batch) => [...groupsAround(object), ...keyOf(renderer, point, batch)]
}
