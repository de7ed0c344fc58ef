/** Expands a scene's instances and applies its overrides, as `PackedScene.instantiate` does. */
import { basename } from 'node:path'
import { oncePer } from '../../../../core/base/cache.ts'
import { InputError } from '../../../../core/base/errors.ts'
import { countChecker } from '../../../../core/base/limits.ts'
import { sumOf } from '../../../../core/base/lists.ts'
import type { ExternalResource, NodeRecord } from '../../../../core/formats/levels/godot/variant.ts'
import type { NotDrawn } from '../not-drawn.ts'
import type { Loader } from './loader.ts'
import { isBinaryResource, isTextResource } from './resource-file.ts'
import type { SceneNode } from './scene-node.ts'

/** docs/reference/godot-levels.md states the same figures. */
export const checkSceneCount = countChecker('the scene', {
  'nodes once its instances are expanded': 500_000,
  'levels of nodes': 500,
  'levels of instances': 100,
})

export interface Tree {
  root: SceneNode
  /** How many nodes it has. */
  size: number
}

/** Gives the scene that Godot makes of a model file. */
export type ImportScene = (path: string) => Promise<Tree>

/** Stands for a scene that could not be read, so that what was added to it is still placed. */
const MISSING_SCENE = 'MissingScene'

function missingNode(name: string): SceneNode {
  return { name, type: MISSING_SCENE, properties: new Map(), children: [] }
}

/** The path to the nearest node below `start` that has this id. */
function pathTo(id: number, start: SceneNode): string | undefined {
  const queue: [SceneNode, string][] = [[start, '.']]
  for (const [{ children }, path] of queue) {
    for (const child of children) {
      if (child.id === id) return `${path}/${child.name}`
      queue.push([child, `${path}/${child.name}`])
    }
  }
  return undefined
}

/** Changes one scene's tree, and copies the shared nodes on the way to each change. */
class TreeEditor {
  private readonly childrenOf = oncePer((node: SceneNode) => {
    node.children = node.children.map((child) => ({ ...child }))
    return new Map(node.children.map((child) => [child.name, child]))
  })

  private readonly added = new Map<number | undefined, SceneNode>()

  constructor(readonly root: SceneNode) {}

  find(path: string, start = this.root): SceneNode | undefined {
    let node: SceneNode | undefined = start
    for (const name of path.split('/')) {
      if (name === '.' || !node) continue
      if (node.type === MISSING_SCENE && !this.childrenOf(node).has(name)) this.add(node, missingNode(name))
      node = this.childrenOf(node).get(name)
    }
    return node
  }

  /** The first id is that of a node that this scene added or inherits. Each other is looked for under the one before. */
  findByIds([first, ...others]: number[]): SceneNode | undefined {
    const under = (node: SceneNode | undefined, id: number): SceneNode | undefined => {
      const path = node && pathTo(id, node)
      return path && node ? this.find(path, node) : undefined
    }
    return others.reduce(under, this.added.get(first) ?? under(this.root, first))
  }

  add(parent: SceneNode, child: SceneNode, index?: number): void {
    this.added.set(child.id, child)
    this.childrenOf(parent).set(child.name, child)
    parent.children.splice(index !== undefined && index >= 0 ? index : parent.children.length, 0, child)
  }
}

function overridden(node: SceneNode, { properties }: NodeRecord): SceneNode['properties'] {
  if (properties.size === 0) return node.properties
  const merged = new Map(node.properties)
  for (const [key, value] of properties) merged.set(key, value)
  return merged
}

function assemble(records: NodeRecord[], instances: Map<ExternalResource, Tree>, notDrawn: NotDrawn): SceneNode {
  const nodeOf = (record: NodeRecord): SceneNode => {
    const { name, id, type = MISSING_SCENE, instance, properties } = record
    const source = instance && instances.get(instance)?.root
    if (record.isPlaceholder) notDrawn.add('unsupported', `${name} (a placeholder for a scene that a script loads)`)
    return source
      ? { ...source, name, id, properties: overridden(source, record) }
      : { name, id, type, properties, children: [] }
  }
  const editor = new TreeEditor(nodeOf(records[0]))
  for (const record of records.slice(1)) {
    const parentPath = record.parent ?? '.'
    const parent =
      editor.find(parentPath) ?? (record.parentIds?.length ? editor.findByIds(record.parentIds) : undefined)
    if (record.type || record.instance || record.isPlaceholder) {
      if (!parent) notDrawn.add('override', `${parentPath} (the parent of ${record.name})`)
      // Godot's editor puts a node whose parent has vanished under the root.
      editor.add(parent ?? editor.root, nodeOf(record), record.index)
    } else {
      const hasId = ({ id }: SceneNode): boolean => id !== undefined && id === record.id
      const node = parent && (editor.find(record.name, parent) ?? parent.children.find(hasId))
      if (node) node.properties = overridden(node, record)
      else notDrawn.add('override', `${parentPath}/${record.name}`.replace(/^\.\//, ''))
    }
  }
  return editor.root
}

export async function readTree(path: string, loader: Loader, importScene: ImportScene): Promise<Tree> {
  const open: string[] = []

  const expand = async (file: string, records: NodeRecord[]): Promise<Tree> => {
    checkSceneCount('levels of instances', open.push(file), 'at least')
    const instances = new Map<ExternalResource, Tree>()
    for (const external of new Set(records.flatMap(({ instance }) => instance ?? []))) {
      const found = await loader.locate(external)
      if (found && open.includes(found)) {
        const chain = [...open.slice(open.indexOf(found)), found].map((link) => basename(link))
        throw new InputError(`a scene includes itself: ${chain.join(' → ')}`)
      }
      const tree = found && (await instanceOf(found))
      if (tree) instances.set(external, tree)
    }
    open.pop()
    const size = sumOf(records, ({ instance }) => (instance && instances.get(instance)?.size) ?? 1)
    checkSceneCount('nodes once its instances are expanded', size, file === path ? undefined : 'at least')
    return { root: assemble(records, instances, loader.request.notDrawn), size }
  }

  const recordsIn = async (file: string): Promise<NodeRecord[]> => {
    const { nodes, resource } = await loader.readFile(file)
    if (nodes.length === 0) throw new InputError(`${basename(file)}: this is a ${resource.type}, and not a scene`)
    return nodes
  }

  const instanceOf = oncePer(async (file: string): Promise<Tree | undefined> => {
    const isModel = !isTextResource(file) && !isBinaryResource(file)
    const read = await loader.reporting<Tree | NodeRecord[]>(isModel ? importScene(file) : recordsIn(file))
    const tree = Array.isArray(read) ? await expand(file, read) : read
    return tree && { root: { ...tree.root, instanceOf: basename(file) }, size: tree.size }
  })

  return expand(path, await recordsIn(path))
}
