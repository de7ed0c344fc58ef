/** The game objects of a Unity scene as a tree, with its prefabs expanded. */
import { basename } from 'node:path'
import { mat4, quat } from 'gl-matrix'
import { addTo } from '../../../../core/base/lists.ts'
import { expandPrefabs, isTransform, type SourceLoader } from './prefabs.ts'
import type { ProjectFiles } from './project-files.ts'
import { SceneObject } from './scene-object.ts'

export interface GameObject {
  name: string
  /** It holds `m_Layer`, `m_TagString` and `m_StaticEditorFlags`. */
  record: SceneObject
  transform: SceneObject
  parent: GameObject | undefined
  /** Its transform too. Disabled ones are among them. */
  components: SceneObject[]
  /** In Unity's own left-handed axes. */
  worldFromObject: mat4
  /** The file name of the prefab or model that it comes from. */
  prefab: string | undefined
}

export interface UnityTree {
  /** Those that are active along with all their parents. Depth first, so parents come before their children. */
  objects: GameObject[]
  /** What belongs to no game object, such as `RenderSettings`, by class. */
  settings: Map<string, SceneObject>
}

/** Far beyond any level, and still finite in 32 bits once it is multiplied by a mesh's own scale. */
const MAX_METRES = 1e15

/** The first component of this class, if it is enabled. */
export function enabledComponent({ components }: GameObject, type: string): SceneObject | undefined {
  return components.find((component) => component.type === type && component.flag('m_Enabled', true))
}

function worldFromTransform(transform: SceneObject, parent: GameObject | undefined): mat4 {
  const rotation = transform.numbers('m_LocalRotation', 'xyzw', [0, 0, 0, 1])
  const position = transform.numbers('m_LocalPosition', 'xyz', [0, 0, 0])
  // A rectangle's x and y are saved as 0, and worked out from its anchors.
  if (transform.type === 'RectTransform')
    position.splice(0, 2, ...transform.numbers('m_AnchoredPosition', 'xy', [0, 0]))
  const scale = transform.numbers('m_LocalScale', 'xyz', [1, 1, 1])
  const local = mat4.fromRotationTranslationScale([], quat.normalize(rotation, rotation), position, scale)
  return parent ? mat4.multiply(local, parent.worldFromObject, local) : local
}

export async function readTree(project: ProjectFiles, load: SourceLoader): Promise<UnityTree> {
  const layers = await expandPrefabs(project, load)
  project.request.onProgress({ stage: 'Placing objects', fraction: 0.28 })
  const all: (SceneObject | undefined)[] = []
  for (const layer of layers) all.push(layer.isRemoved ? undefined : new SceneObject(layer, all.length, all))

  const settings = new Map<string, SceneObject>()
  const components = new Map<SceneObject, SceneObject[]>()
  const children = new Map<
    SceneObject | undefined,
    { transform: SceneObject; record: SceneObject; parent?: GameObject }[]
  >()
  for (const [index, object] of all.entries()) {
    if (!object || object.type === 'GameObject' || object.type === 'PrefabInstance') continue
    const record = object.link('m_GameObject')
    if (!record) {
      if (object.type.endsWith('Settings')) settings.set(object.type, object)
      continue
    }
    addTo(components, record, object)
    if (!isTransform(layers[index].document)) continue
    const father = object.link('m_Father')
    if (father || !object.value('m_Father').reference) addTo(children, father, { transform: object, record })
  }

  const objects: GameObject[] = []
  for (const stack = children.get(undefined)?.reverse() ?? []; stack.length > 0;) {
    const { transform, record, parent } = stack.pop()!
    if (!record.flag('m_IsActive', true)) continue
    const object = {
      name: record.value('m_Name').text,
      record,
      transform,
      parent,
      components: components.get(record)!,
      worldFromObject: worldFromTransform(transform, parent),
      prefab: record.definedIn === project.request.path ? undefined : basename(record.definedIn),
    }
    if (!(mat4.frob(object.worldFromObject) < MAX_METRES)) {
      project.request.notDrawn.add('unsupported', `${object.name} (too large or too far away)`)
      continue
    }
    objects.push(object)
    for (const child of children.get(transform)?.reverse() ?? []) stack.push({ ...child, parent: object })
  }
  return { objects, settings }
}
