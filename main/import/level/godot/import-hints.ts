/** What the suffixes of an imported scene's names, and its settings for single nodes, do to its tree. */
import {
  dictionaryIn,
  flagIn,
  numberIn,
  textIn,
  type Properties,
} from '../../../../core/formats/levels/godot/properties.ts'
import { hasImportHint } from '../../model/shown-nodes.ts'
import { newNode } from './model-nodes.ts'
import type { SceneNode } from './scene-node.ts'

/** In the order in which Godot looks for them. */
const HINTS = ['occ', 'occonly', 'navmesh', 'colonly', 'convcolonly', 'rigid', 'col', 'convcol', 'vehicle', 'wheel']
/** The value of `generate/navmesh` and `generate/occluder` that leaves no mesh. */
const ONLY = 2
const RENAMER = 'retarget/bone_renamer/unique_node'
const BODY_TYPES = ['StaticBody3D', 'RigidBody3D', 'Area3D']

/** Any number after the hint stays. */
export function withoutHint(name: string, hint: string): string {
  return name.replace(new RegExp(String.raw`\$${hint}|[-_]${hint}(?=[\d\s_.]*$)`, 'i'), '')
}

function withShape(body: SceneNode): SceneNode {
  body.children.push(newNode('CollisionShape3D', 'CollisionShape3D'))
  return body
}

/** A node of another type, with the place and the children of `node`. */
function inPlaceOf(node: SceneNode, type: string, name: string): SceneNode {
  return {
    ...node,
    ...newNode(name, type, { transform: node.properties.get('transform') ?? null }),
    children: node.children,
  }
}

/** Such a node, with `node` itself as its last child. */
function around(node: SceneNode, type: string, name: string): SceneNode {
  const outer = inPlaceOf(node, type, name)
  node.properties.delete('transform')
  outer.children.push({ ...node, name, children: [] })
  return outer
}

function hinted(node: SceneNode, siblings: Set<string>): SceneNode[] {
  const isMesh = node.type === 'MeshInstance3D'
  const hint = HINTS.find((each) => hasImportHint(node.name, each))
  if (!hint) return [node]
  const name = withoutHint(node.name, hint)
  if (hint === 'vehicle' || hint === 'wheel') {
    return [around(node, hint === 'vehicle' ? 'VehicleBody3D' : 'VehicleWheel3D', name)]
  }
  if (!isMesh) return [node]
  if (hint === 'occonly') return []
  if (hint === 'navmesh') return [inPlaceOf(node, 'NavigationRegion3D', name)]
  if (hint.endsWith('colonly')) return [withShape(inPlaceOf(node, 'StaticBody3D', name))]
  // Godot 4.6 leaves this suffix in the name.
  if (hint === 'rigid') return [withShape(around(node, 'RigidBody3D', node.name))]
  if (name && !siblings.has(name)) siblings.add((node.name = name))
  if (hint !== 'occ') node.children.push(withShape(newNode('StaticBody3D', 'StaticBody3D')))
  return [node]
}

/** Changes the tree in place, which nothing shares yet. */
export function applyHints(parent: SceneNode, changesTypes: boolean): void {
  const siblings = new Set(parent.children.map(({ name }) => name))
  parent.children = parent.children.flatMap((node) => {
    if (hasImportHint(node.name, 'noimp')) return []
    applyHints(node, changesTypes)
    return changesTypes ? hinted(node, siblings) : node
  })
}

function configured(node: SceneNode, settings: Properties): SceneNode[] {
  if (flagIn(settings, 'import/skip_import')) return []
  if (settings.get('retarget/bone_map') && flagIn(settings, `${RENAMER}/make_unique`, true)) {
    return [{ ...node, name: textIn(settings, `${RENAMER}/skeleton_name`, 'GeneralSkeleton') }]
  }
  if (node.type !== 'MeshInstance3D') return [{ ...node, type: textIn(settings, 'node/node_type') || node.type }]
  for (const [key, value] of settings) {
    if (typeof key === 'string' && key.startsWith('mesh_instance/')) node.properties.set(key.split('/')[1], value)
  }
  if (numberIn(settings, 'generate/occluder', 0) === ONLY) return []
  if (numberIn(settings, 'generate/navmesh', 0) === ONLY) return [inPlaceOf(node, 'NavigationRegion3D', node.name)]
  const body = flagIn(settings, 'generate/physics') && BODY_TYPES[numberIn(settings, 'physics/body_type', 0)]
  if (body === 'RigidBody3D') return [withShape(around(node, body, node.name))]
  if (body === 'Area3D') return [withShape(inPlaceOf(node, body, node.name))]
  if (body) node.children.push(withShape(newNode(body, body)))
  return [node]
}

/** `settings` are those of the Advanced Import Settings, by each node's path. Changes the tree in place. */
export function applyNodeSettings(parent: SceneNode, settings: Properties, prefix = 'PATH:'): void {
  parent.children = parent.children.flatMap((node) => {
    applyNodeSettings(node, settings, `${prefix}${node.name}/`)
    return configured(node, dictionaryIn(settings, prefix + node.name))
  })
}
