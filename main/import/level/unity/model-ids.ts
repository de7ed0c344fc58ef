/**
 * The fileIDs of the objects inside a model. Unity has had three schemes, and a model keeps the one that it was first
 * imported with: a table of names in the `.meta` file, a hash of each object's name, and a hash of its path.
 */
import type { XXHashAPI } from 'xxhash-wasm'
import { addTo } from '../../../../core/base/lists.ts'
import type { UnityValue } from '../../../../core/formats/levels/unity/value.ts'

const ROOT = '//RootNode'
/** Unity's numbers for the classes that a model holds. An id in a table starts with its class's. */
const CLASSES: Record<string, string | undefined> = {
  1: 'GameObject',
  4: 'Transform',
  20: 'Camera',
  21: 'Material',
  23: 'MeshRenderer',
  33: 'MeshFilter',
  43: 'Mesh',
  64: 'MeshCollider',
  95: 'Animator',
  108: 'Light',
  111: 'Animation',
  137: 'SkinnedMeshRenderer',
  205: 'LODGroup',
}

/** The ids of the table by class and name, in its order. */
function tableOf(importer: UnityValue): Map<string, string[]> {
  const rows = [
    ...importer
      .field('fileIDToRecycleName')
      .entries()
      .map(([id, name]) => [id.slice(0, -5), id, name.text]),
    ...importer
      .field('internalIDToNameTable')
      .items()
      .flatMap((row) =>
        row
          .field('first')
          .entries()
          .map(([type, id]) => [type, id.text, row.field('second').text]),
      ),
  ]
  const table = new Map<string, string[]>()
  for (const [type, id, name] of rows) if (/^-?\d{1,20}$/.test(id)) addTo(table, `${CLASSES[type]} ${name}`, id)
  return table
}

export class ModelIds {
  /** From the ids of the older schemes to those of the newest. */
  readonly aliases = new Map<string, string>()
  private readonly table: Map<string, string[]>
  private readonly uses = new Map<string, number>()

  constructor(
    importer: UnityValue,
    private readonly hasher: XXHashAPI,
  ) {
    this.table = tableOf(importer)
  }

  /** For a mesh or a material. Each call names a new object. */
  ofAsset(type: string, name: string): string {
    return this.withTable(type, name, this.hashed(type, name))
  }

  /** For a game object or a component. `names` lead to it from below the root. Each call names a new object. */
  ofPart(type: string, names: string[]): string {
    const name = names.at(-1) ?? ROOT
    const id = this.hashed(type, [ROOT, 'root', ...names, ...(type === 'GameObject' ? [] : [type])].join('/'))
    this.aliases.set(this.hashed(type, name), id)
    return this.withTable(type, name, id)
  }

  private withTable(type: string, name: string, id: string): string {
    const use = this.count(`${type} ${name}`)
    // A name that is taken is listed again, or with a number.
    const listed = this.table.get(`${type} ${name}`)?.[use] ?? this.table.get(`${type} ${name} ${use}`)?.[0]
    if (listed !== undefined) this.aliases.set(listed, id)
    return id
  }

  private hashed(type: string, name: string): string {
    const text = `Type:${type}->${name}`
    return String(BigInt.asIntN(64, this.hasher.h64(`${text}${this.count(text)}`)))
  }

  /** How often the key was counted before. */
  private count(key: string): number {
    const before = this.uses.get(key) ?? 0
    this.uses.set(key, before + 1)
    return before
  }
}
