/** A game object's own record, a component or a scene's settings, with every override applied. */
import { oncePer } from '../../../../core/base/cache.ts'
import type { UnityDocument } from '../../../../core/formats/levels/unity/documents.ts'
import type { UnityValue } from '../../../../core/formats/levels/unity/value.ts'
import type { Layer } from './prefabs.ts'
import type { AssetReference } from './project-files.ts'

/** A path is joined once, since a new string must be hashed before each lookup. */
const pathsBelow = oncePer((path: string) => oncePer((key: string) => `${path}.${key}`))

/** Every `path` is a property path as overrides write it: `m_Color.r`, `m_Materials.Array.data[0]`. */
export class SceneObject {
  constructor(
    private readonly layer: Layer,
    private readonly index: number,
    private readonly all: (SceneObject | undefined)[],
  ) {}

  /** As its own file has it, without overrides. Every instance of a prefab shares this. */
  get document(): UnityDocument {
    return this.layer.document
  }

  /** Its class: `Transform`, `SpriteRenderer`, `MonoBehaviour`. */
  get type(): string {
    return this.layer.document.type
  }

  /** The scene, prefab or model that it was made in. */
  get definedIn(): string {
    return this.layerOf('').file.source.path
  }

  /** For a value that is overridden whole: a number, a text or a reference. */
  value(path: string): UnityValue {
    return valueIn(this.layerOf(path), path)
  }

  number(path: string, fallback: number): number {
    return this.value(path).number(fallback)
  }

  flag(path: string, fallback: boolean): boolean {
    return this.number(path, Number(fallback)) !== 0
  }

  /** The numbers of a vector or a colour, whose fields are the letters of `keys`: `xyz`, `rgba`. */
  numbers<Numbers extends number[]>(path: string, keys: string, fallback: Numbers): Numbers {
    if (!this.layer.below) return this.value(path).numbers(keys, fallback)
    const paths = pathsBelow(path)
    return fallback.map((value, index) => this.number(paths(keys[index]), value)) as Numbers
  }

  /** The paths of a list's items. */
  itemPaths(path: string): string[] {
    const length = this.lengthOf(path, this.layer.document.fields.at(path).items().length)
    return Array.from({ length }, (_, index) => `${path}.Array.data[${index}]`)
  }

  /** Some numbers of each item of a long list, which is looked up only once. A number that is missing is 0. */
  numbersOfItems(path: string, fields: string[]): number[][] {
    const stored = this.layer.document.fields.at(path).items()
    const overridden = (property: string): UnityValue | undefined => this.layerOf(property).overrides?.get(property)
    return Array.from({ length: this.lengthOf(path, stored.length) }, (_, index) =>
      fields.map((field) => {
        const own = this.layer.below && overridden(`${path}.Array.data[${index}].${field}`)
        // Unity fills a list that grows with copies of its last item.
        return (own ?? (stored[index] ?? stored.at(-1))?.at(field))?.number(0) ?? 0
      }),
    )
  }

  /** A mesh, material, sprite or script. */
  asset(path: string): AssetReference | undefined {
    const layer = this.layerOf(path)
    const { reference } = valueIn(layer, path)
    return reference && { fileId: reference.fileId, guid: reference.guid, referrer: layer.file.source.path }
  }

  /** Another object of the level. Undefined if there is none, or it was removed. */
  link(path: string): SceneObject | undefined {
    const layer = this.layerOf(path)
    const { reference } = valueIn(layer, path)
    const index = reference?.guid === undefined ? layer.file.indexOf(reference?.fileId) : undefined
    return index === undefined ? undefined : this.all[this.index - layer.index + index]
  }

  private lengthOf(path: string, stored: number): number {
    const sizePath = `${path}.Array.size`
    // Each added item has an override of its own, which bounds a length that a damaged file may claim.
    let most = stored
    for (let { layer } = this; layer.below; layer = layer.below) most += layer.overrides!.size
    return Math.min(this.layerOf(sizePath).overrides?.get(sizePath)?.number(0) ?? stored, most)
  }

  /** The outermost layer that overrides the property, or else the one that defines the object. */
  private layerOf(path: string): Layer {
    let { layer } = this
    while (layer.below && !layer.overrides!.has(path)) layer = layer.below
    return layer
  }
}

function valueIn({ overrides, document }: Layer, path: string): UnityValue {
  return overrides?.get(path) ?? document.fields.at(path)
}
