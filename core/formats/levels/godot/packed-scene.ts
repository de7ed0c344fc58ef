/** The nodes of a binary scene, which Godot keeps as one list of indices into tables of names and values. */
import { damaged } from './binary-values.ts'
import { checkGodotCount } from './limits.ts'
import { countIn, listIn, numberIn, packedIn, type Properties } from './properties.ts'
import { ExternalResource, type NodeRecord, type Variant } from './variant.ts'

/** Stands for the parent of the root, and for the type of an instance. */
const NONE = 0x7fffffff
/** Marks a parent that is given by its path, an instance that is a placeholder, and a property that holds a node. */
const MARK = 2 ** 30
/** A node's name shares its integer with its place among its siblings. */
const NAME_BITS = 18

export function bundledNodes(bundle: Properties): NodeRecord[] {
  const [names, values, parentPaths] = ['names', 'variants', 'node_paths'].map((key) => listIn(bundle, key))
  const fields = packedIn(bundle, 'nodes', Int32Array)
  // Since Godot 4.6, a node has a number by which it is still found after it is renamed.
  const [ids, parentIdPaths] = [packedIn(bundle, 'node_ids', Int32Array), listIn(bundle, 'id_paths')]
  const count = countIn(bundle, 'node_count', 0)
  checkGodotCount('sections', count)
  let at = 0
  const next = (): number => fields.at(at++) ?? damaged()
  const textOf = (table: Variant[], index: number): string => {
    const text = table[index]
    return typeof text === 'string' ? text : damaged()
  }
  const nodes: NodeRecord[] = []
  const paths: string[] = []
  while (nodes.length < count) {
    const [parentId, , typeId, nameId, instanceId] = [next(), next(), next(), next(), next()]
    const isRoot = parentId < 0 || parentId === NONE
    if (isRoot !== (nodes.length === 0)) damaged()
    const name = textOf(names, nameId & (2 ** NAME_BITS - 1))
    const parent = isRoot ? null : textOf(parentId >= MARK ? parentPaths : paths, parentId % MARK).replace(/^\.\//, '')
    const instance = values[isRoot && instanceId < 0 ? numberIn(bundle, 'base_scene', -1) : instanceId]
    const properties = new Map<string, Variant>()
    for (let left = next(); left > 0; left--) properties.set(textOf(names, next() % MARK), values[next()] ?? null)
    for (let groups = next(); groups > 0; groups--) next()
    const place = nameId >>> NAME_BITS
    const parentIds = !isRoot && parentId >= MARK ? parentIdPaths.at(parentId % MARK) : undefined
    nodes.push({
      id: ids.at(nodes.length) || undefined,
      parentIds: parentIds instanceof Int32Array && parentIds.length > 0 ? [...parentIds] : undefined,
      name,
      parent,
      type: typeId === NONE ? undefined : textOf(names, typeId),
      instance: instance instanceof ExternalResource ? instance : undefined,
      index: place > 0 ? place - 1 : undefined,
      isPlaceholder: instanceId >= MARK,
      properties,
    })
    paths.push(parent === null ? '.' : parent === '.' ? name : `${parent}/${name}`)
  }
  return nodes.length > 0 ? nodes : damaged()
}
