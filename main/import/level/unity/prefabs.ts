/**
 * Expands a scene's prefab instances. Each file is expanded once, into a flat list. An instance repeats its prefab's
 * list in order, so an object's neighbours keep their distance from it, and only what is overridden takes memory.
 */
import { basename } from 'node:path'
import { InputError, within } from '../../../../core/base/errors.ts'
import { groupBy } from '../../../../core/base/lists.ts'
import { checkUnityCount, type UnityDocument } from '../../../../core/formats/levels/unity/documents.ts'
import { overridesIn, type Override } from '../../../../core/formats/levels/unity/overrides.ts'
import { UnityValue } from '../../../../core/formats/levels/unity/value.ts'
import type { AssetReference, ProjectFiles } from './project-files.ts'

/** A file that can be instanced: a scene, a prefab, or what Unity makes of a model. */
export interface PrefabSource {
  path: string
  documents: Iterable<UnityDocument>
  /** Other fileIDs by which its documents are known, and the fileID that each stands for. */
  aliases?: Map<string, string>
}

/** Undefined for a file that is missing or cannot be read. The same file gives the same object. */
export type SourceLoader = (reference: AssetReference) => Promise<PrefabSource | undefined>

/** What one file says of an object. */
export interface Layer {
  file: Prefab
  /** The object's place in that file's list. */
  index: number
  document: UnityDocument
  /** By property path. A layer that has them lies over the layer of the prefab that it instances. */
  overrides?: Map<string, UnityValue>
  below?: Layer
  isRemoved?: boolean
}

interface Instance {
  document: UnityDocument
  prefab: Prefab
  /** Where its objects start in the list of the file that holds it. */
  offset: number
}

const ID_MASK = 2n ** 63n - 1n

export function isTransform({ type }: UnityDocument): boolean {
  return type === 'Transform' || type === 'RectTransform'
}

/** Prefabs that have not been saved since Unity 2018.2 have older names for their fields. */
function either(fields: UnityValue, key: string, olderKey: string): UnityValue {
  const value = fields.field(key)
  return value.exists ? value : fields.field(olderKey)
}

export class Prefab {
  readonly layers: Layer[] = []
  readonly instances: Instance[] = []
  /** The length of its list once it is expanded. */
  size = 0
  /** How many of those draw a mesh, whether or not they are switched on. */
  renderers = 0
  /** The index of its top transform. */
  root = -1
  private readonly indices = new Map<string, number>()
  private readonly stripped: UnityDocument[] = []
  private hasNestedIds = false

  /** A stand-in takes the place of a prefab that is missing, so that what was added under it keeps its place. */
  constructor(
    readonly source: PrefabSource,
    readonly isStandIn = false,
  ) {
    for (const document of source.documents) {
      if (document.isStripped) this.stripped.push(document)
      else {
        this.indices.set(document.fileId, this.size)
        if (isTransform(document) && !document.fields.field('m_Father').reference) this.root = this.size
        if (document.type.endsWith('MeshRenderer')) this.renderers++
        this.layers.push({ file: this, index: this.size++, document })
      }
    }
    for (const [alias, fileId] of source.aliases ?? []) this.indices.set(alias, this.indices.get(fileId)!)
  }

  indexOf(fileId: string | undefined): number | undefined {
    return fileId === undefined ? undefined : (this.indices.get(fileId) ?? this.allIndices().get(fileId))
  }

  /** The prefabs of its instances have been expanded already. */
  expand(onStale: (name: string) => void): void {
    for (const instance of this.instances) {
      for (const layer of instance.prefab.layers) this.layers.push(layer)
      this.modify(instance, onStale)
    }
    const instances = new Map(this.instances.map((instance) => [instance.document.fileId, instance]))
    for (const { fileId, type, fields } of this.stripped) {
      const instance = instances.get(either(fields, 'm_PrefabInstance', 'm_PrefabInternal').reference?.fileId ?? '')
      if (!instance) continue
      const { prefab, offset } = instance
      const source = either(fields, 'm_CorrespondingSourceObject', 'm_PrefabParentObject').reference
      // What hung under a transform that has gone from the prefab now hangs under the instance.
      const index = prefab.indexOf(source?.fileId) ?? (type.endsWith('Transform') ? prefab.root : -1)
      if (index >= 0) this.indices.set(fileId, offset + index)
    }
  }

  /** An object inside an instance is known by the instance's id XOR its id in the prefab. */
  private allIndices(): Map<string, number> {
    if (this.hasNestedIds) return this.indices
    this.hasNestedIds = true
    for (const { document, prefab, offset } of this.instances) {
      const instanceId = BigInt(document.fileId)
      for (const [fileId, index] of prefab.allIndices()) {
        const nestedId = String((instanceId ^ BigInt(fileId)) & ID_MASK)
        if (!this.indices.has(nestedId)) this.indices.set(nestedId, offset + index)
      }
    }
    return this.indices
  }

  private modify({ document, prefab, offset }: Instance, onStale: (name: string) => void): void {
    const layerAt = (index: number): Layer => {
      const below = this.layers[offset + index]
      if (below.file === this) return below
      const layer = {
        file: this,
        index: offset + index,
        document: below.document,
        overrides: new Map(),
        below,
        isRemoved: below.isRemoved,
      }
      return (this.layers[offset + index] = layer)
    }
    const modification = document.fields.field('m_Modification')
    const stale = new Set<string>()
    const changes = overridesIn(modification)
    // A missing prefab, or a model from an importer whose ids are not known, must still stand in its place.
    const isLost = prefab.root >= 0 && !changes.some(({ target }) => prefab.indexOf(target) === prefab.root)
    const top = isLost ? topTransformOf(changes) : undefined
    for (const { target, path, value } of changes) {
      const index = prefab.indexOf(target) ?? (target === top ? prefab.root : undefined)
      if (index !== undefined) layerAt(index).overrides!.set(path, value)
      else if (!prefab.isStandIn && !stale.has(target)) {
        stale.add(target)
        onStale(`${path} of ${basename(prefab.source.path)}`)
      }
    }
    for (const key of ['m_RemovedComponents', 'm_RemovedGameObjects']) {
      for (const { reference } of modification.field(key).items()) {
        const index = prefab.indexOf(reference?.fileId)
        if (index !== undefined) layerAt(index).isRemoved = true
      }
    }
    if (prefab.root < 0) return
    const father = modification.field('m_TransformParent')
    layerAt(prefab.root).overrides!.set('m_Father', father)
    if (!father.reference) this.root = offset + prefab.root
  }
}

/** An instance always overrides the whole placement of its top transform, which gives that transform's id away. */
function topTransformOf(changes: Override[]): string | undefined {
  const placements = changes.filter(({ path }) => /^m_(Local[PRE]|RootOrder)/.test(path))
  const targets = groupBy(placements, ({ target }) => target)
  return [...targets].sort((a, b) => b[1].length - a[1].length).at(0)?.[0]
}

const STAND_IN: UnityDocument[] = [
  { fileId: '1', type: 'GameObject', isStripped: false, fields: new UnityValue('m_Name: Missing Prefab') },
  { fileId: '2', type: 'Transform', isStripped: false, fields: new UnityValue('m_GameObject: {fileID: 1}') },
]

/** Every file is loaded and counted before any is expanded, so that a scene past a limit is refused at once. */
export async function expandPrefabs(project: ProjectFiles, load: SourceLoader): Promise<Layer[]> {
  const { path, notDrawn, onProgress } = project.request
  const prefabs = new Map<PrefabSource, Prefab>()
  const innermostFirst: Prefab[] = []
  const check: typeof checkUnityCount = (...given) => within(basename(path), () => checkUnityCount(...given))
  const standIn = new Prefab({ path, documents: STAND_IN }, true)
  let total = 0

  async function prefabOf(source: PrefabSource, above: string[]): Promise<Prefab> {
    const chain = [...above, source.path]
    if (above.includes(source.path)) {
      const names = chain.slice(above.indexOf(source.path)).map((each) => basename(each))
      throw new InputError(`${basename(path)}: ${names[0]} includes itself (${names.join(' > ')})`)
    }
    if (prefabs.has(source)) return prefabs.get(source)!
    check('levels of prefabs within prefabs', above.length, 'at least')
    const prefab = new Prefab(source)
    for (const { document, index } of prefab.layers) {
      if (document.type !== 'PrefabInstance' && document.type !== 'Prefab') continue
      const { reference } = either(document.fields, 'm_SourcePrefab', 'm_ParentPrefab')
      if (!reference) continue
      const loaded = prefabs.size
      const inner = await load({ ...reference, referrer: source.path })
      const instanced = inner ? await prefabOf(inner, chain) : standIn
      prefab.instances.push({ document, prefab: instanced, offset: prefab.size })
      prefab.size += instanced.size
      prefab.renderers += instanced.renderers
      if (above.length === 0 && prefabs.size > loaded) {
        onProgress({ stage: 'Reading prefabs', fraction: 0.05 + (0.2 * index) / prefab.layers.length })
      }
    }
    check('objects and components once its prefabs are expanded', (total += prefab.size), 'at least')
    check('mesh renderers once its prefabs are expanded', prefab.renderers, 'at least')
    prefabs.set(source, prefab)
    innermostFirst.push(prefab)
    return prefab
  }

  onProgress({ stage: 'Reading the scene', fraction: 0 })
  const scene = await prefabOf({ path, documents: (await project.documents(path)).values() }, [])
  onProgress({ stage: 'Applying overrides', fraction: 0.25 })
  for (const prefab of innermostFirst) prefab.expand((name) => notDrawn.add('override', name))
  return scene.layers
}
