/** Which nodes of a bare model a game would draw. The rule is the same for every format. */
import type { AssetNode } from './asset.ts'
import { leftOut, type Note } from './notes.ts'

/** Each reason's plural noun, and its remedy. */
const REASONS = {
  hidden: ['Hidden objects', 'If one is meant to be seen, show it and export again.'],
  coarser: ['Coarser levels of detail', 'To see a coarser level, export it alone.'],
  collision: ['Collision shapes', 'If one is meant to be seen, rename it.'],
  helper: ['Navigation meshes, occluders and objects marked -noimp', 'If one is meant to be seen, rename it.'],
}
type Reason = keyof typeof REASONS

/** Unity makes a LOD group of siblings with this suffix. Blender adds a number to a name that is taken. */
const LEVEL = /_LOD(\d+)(?=(\.\d+)?$)/i
/** Unreal makes colliders of meshes with these prefixes. */
const COLLIDER = /^(UBX|UCP|USP|UCX)_/

/** Whether Godot's importer finds this hint in a name: after `-` or `_` at its end, or after `$` anywhere. */
export function hasImportHint(name: string, hint: string): boolean {
  let end = name.length
  while (end > 0 && /[\d\s_.]/.test(name[end - 1])) end--
  const stem = name.slice(0, end).toLowerCase()
  return stem.includes(`$${hint}`) || stem.endsWith(`-${hint}`) || stem.endsWith(`_${hint}`)
}

/** These hints take away a node's own mesh, and leave its children. */
function ownReason(name: string): Reason | undefined {
  if (hasImportHint(name, 'colonly') || hasImportHint(name, 'convcolonly')) return 'collision'
  return hasImportHint(name, 'navmesh') || hasImportHint(name, 'occonly') ? 'helper' : undefined
}

export function shownNodes(nodes: AssetNode[], notes: Note[]): AssetNode[] {
  const siblings = new Set(nodes.map(({ parent, name }) => `${parent} ${name}`))
  const branchReason = ({ name, parent, visible }: AssetNode, index: number): Reason | undefined => {
    const level = Number(LEVEL.exec(name)?.[1])
    // The nodes are depth first, so a group's finest level comes right after it.
    const isCoarser = nodes[parent]?.isLodGroup
      ? index > parent + 1
      : level > 0 && siblings.has(`${parent} ${name.replace(LEVEL, (suffix) => `${suffix.slice(0, 4)}0`)}`)
    if (isCoarser) return 'coarser'
    if (COLLIDER.test(name)) return 'collision'
    if (hasImportHint(name, 'noimp')) return 'helper'
    return visible ? undefined : 'hidden'
  }
  const branches: (Reason | undefined)[] = []
  const names: Record<Reason, string[]> = { hidden: [], coarser: [], collision: [], helper: [] }
  const reasons = nodes.map((node, index) => {
    const above = branches[node.parent] === 'hidden' && node.ignoresHiddenParent ? undefined : branches[node.parent]
    branches[index] = above ?? branchReason(node, index)
    return branches[index] ?? (node.mesh && ownReason(node.name))
  })
  // A file whose meshes are all hidden in the viewport was still exported to be seen.
  const followsViewport = nodes.some((node, index) => node.mesh && !reasons[index] && !node.isHiddenInViewport)
  const shown = nodes.filter((node, index) => {
    const reason = reasons[index] ?? (followsViewport && node.isHiddenInViewport ? 'hidden' : undefined)
    if (reason && (node.mesh ?? node.light)) names[reason].push(node.name || node.mesh?.name || 'object')
    return !reason
  })
  for (const [reason, [kind, remedy]] of Object.entries(REASONS)) {
    notes.push(...leftOut(kind, names[reason as Reason], remedy, 'info'))
  }
  return shown
}
