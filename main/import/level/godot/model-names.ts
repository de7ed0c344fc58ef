/** The names that Godot gives to the nodes of a model file. */
import type { AssetNode } from '../../model/asset.ts'

function validName(name: string): string {
  return name.replace(/[.:@/"%]/g, '_')
}

/** Returns a function that hands out each name once, and then with 2, 3 and so on after it. */
function numberingNamer(taken: string[]): (name: string) => string {
  const uses = new Map(taken.map((name) => [name, 1]))
  return (name) => {
    let [unique, count] = [name, uses.get(name) ?? 1]
    while (uses.has(unique)) unique = `${name}${++count}`
    uses.set(unique, 1).set(name, count)
    return unique
  }
}

/** `version` is the importer's naming version. At 0, the scene's own name is taken before any node's. */
export function nodeNames(nodes: AssetNode[], bones: boolean[], version: number, sceneName: string): string[] {
  const unique = numberingNamer(['Skeleton3D', ...(version === 0 ? [validName(sceneName)] : [])])
  const uniqueBone = version >= 2 ? numberingNamer([]) : unique
  const place = (index: number): number => nodes[index].fileIndex ?? index
  const order = [...nodes.keys()].sort((a, b) => Number(bones[a]) - Number(bones[b]) || place(a) - place(b))
  const names = Array<string>(nodes.length)
  for (const index of order) {
    const { name, mesh, camera } = nodes[index]
    const kind = mesh ? 'Mesh' : camera ? (version === 0 ? 'Camera3D' : 'Camera') : 'Node'
    const given = validName(name) || (bones[index] ? 'bone' : version === 0 ? unique(kind) : kind)
    names[index] = (bones[index] ? uniqueBone : unique)(given)
  }
  return names
}
