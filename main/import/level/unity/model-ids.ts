/**
 * The fileIDs of the objects inside a model. Unity has had three schemes, and a model keeps the one that it was first
 * imported with: a table of names in the `.meta` file, a hash of each object's name, and a hash of its path.
 */
import type { XXHashAPI } from 'xxhash-wasm'
import { addTo } from '../../../../core/base/lists.ts'
import type { UnityValue } from '../../../../core/formats/levels/unity/value.ts'

const ROOT = '//RootNode'
const RENDERERS = ['MeshRenderer', 'SkinnedMeshRenderer']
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

export interface ModelIds {
  /** From the ids of older schemes to those that are returned. */
  aliases: Map<string, string>
  /** For a mesh or a material. Each call names a new object. */
  ofAsset(type: 'Mesh' | 'Material', name: string): string
  /** For a game object or a component. `names` lead to it from below the root. Each call names a new object. */
  ofPart(type: string, names: string[]): string
}

/** Returns a function that says how often it was given the key before. */
function counter(): (key: string) => number {
  const uses = new Map<string, number>()
  return (key) => uses.set(key, (uses.get(key) ?? -1) + 1).get(key)!
}

/** Returns a function that gives the signed xxHash64 of a class, a name and the count of earlier objects with both. */
function hashing(hasher: XXHashAPI): (type: string, name: string) => string {
  const count = counter()
  return (type, name) => {
    const text = `Type:${type}->${name}`
    return String(BigInt.asIntN(64, hasher.h64(`${text}${count(text)}`)))
  }
}

function pathOf(root: string, type: string, names: string[]): string {
  return [root, ...names, ...(type === 'GameObject' ? [] : [type])].join('/')
}

/** Those of Unity's own importer, for FBX and OBJ. */
export function importerIds(importer: UnityValue, hasher: XXHashAPI): ModelIds {
  const [table, hashed, count, aliases] = [tableOf(importer), hashing(hasher), counter(), new Map<string, string>()]
  const withTable = (type: string, name: string, id: string): string => {
    const key = `${type} ${name}`
    const use = count(key)
    // A name that is taken is listed again, or with a number.
    const listed = table.get(key)?.[use] ?? table.get(`${key} ${use}`)?.[0]
    if (listed !== undefined) aliases.set(listed, id)
    return id
  }
  return {
    aliases,
    ofAsset: (type, name) => withTable(type, name, hashed(type, name)),
    ofPart(type, names) {
      const [name, id] = [names.at(-1) ?? ROOT, hashed(type, pathOf(`${ROOT}/root`, type, names))]
      aliases.set(hashed(type, name), id)
      // Import settings and blend shapes decide which kind of renderer a mesh gets, so it answers to both.
      for (const other of RENDERERS.includes(type) ? RENDERERS.filter((each) => each !== type) : []) {
        aliases.set(hashed(other, pathOf(`${ROOT}/root`, other, names)), id).set(hashed(other, name), id)
        withTable(other, name, id)
      }
      return withTable(type, name, id)
    },
  }
}

/** Those of glTFast, Unity's package for glTF. `root` is the name of the top object, which may be the scene's. */
export function gltfIds(scene: string, root: string, hasher: XXHashAPI): ModelIds {
  const [hashed, count] = [hashing(hasher), counter()]
  return {
    aliases: new Map(),
    ofAsset(type, name) {
      const path = `${type === 'Mesh' ? 'meshes' : 'materials'}/${name}`
      const use = count(path)
      return hashed(type, use === 0 ? path : `${path}_${use - 1}`)
    },
    ofPart: (type, names) => hashed(type, pathOf(`scenes/${scene}/${root}`, type, names)),
  }
}
