/** Where each node of an expanded scene stands, and whether it is shown. */
import { mat4 } from 'gl-matrix'
import { perObject } from '../../../../core/base/cache.ts'
import { sumOf } from '../../../../core/base/lists.ts'
import { flagIn, numberIn, textIn } from '../../../../core/formats/levels/godot/properties.ts'
import { checkCount } from '../../model/limits.ts'
import type { SceneNode } from './scene-node.ts'
import { isPlaceless, worldFromNode } from './transform.ts'
import { checkSceneCount } from './tree.ts'

/** One use of a node, which instances may share. */
export interface Placed {
  node: SceneNode
  name: string
  parent: Placed | undefined
  children: Placed[]
  worldFromNode: mat4
  visible: boolean
  /** The nearest SubViewport above it. */
  viewport: Placed | undefined
  /** The nearest SubViewport above it that has a 3D world of its own. */
  world: Placed | undefined
  prefab: string | undefined
  /** The RemoteTransform3D that moves it. */
  leader?: Placed
}

const IDENTITY = mat4.create()

/** Godot ignores their scale, and so do their children. */
const UNSCALED_TYPES = /(Light|Camera)3D$/

function withoutScale(matrix: mat4): mat4 {
  const [x, y, z] = Array.from(mat4.getScaling([], matrix), (length) => 1 / (length || 1))
  return mat4.scale([], matrix, [x, y, z])
}

function worldMatrix(node: SceneNode, parent: Placed | undefined): mat4 {
  if (isPlaceless(node)) return IDENTITY
  const scaled = worldFromNode(node, parent?.worldFromNode ?? IDENTITY)
  const world = UNSCALED_TYPES.test(node.type) ? withoutScale(scaled) : scaled
  if (parent?.node.type !== 'SpringArm3D') return world
  // Once the game runs, the arm holds its children at its end, unless something is in the way.
  const end = mat4.translate([], parent.worldFromNode, [0, 0, numberIn(parent.node.properties, 'spring_length', 1)])
  return [...Array.from(world).slice(0, 12), end[12], end[13], end[14], 1]
}

/** `own`, with those parts of the leader's transform that the leader passes on. */
function following(own: mat4, { node, worldFromNode: lead }: Placed): mat4 {
  const source = (part: string): mat4 => (flagIn(node.properties, `update_${part}`, true) ? lead : own)
  const [position, scale] = [mat4.getTranslation([], source('position')), mat4.getScaling([], source('scale'))]
  return mat4.fromRotationTranslationScale([], mat4.getRotation([], source('rotation')), position, scale)
}

function followLeaders(all: Placed[]): void {
  const leaders = all.filter(({ node }) => node.type === 'RemoteTransform3D')
  for (const leader of leaders) {
    const path = textIn(leader.node.properties, 'remote_path')
    const follower = path && flagIn(leader.node.properties, 'use_global_coordinates', true) && nodeAt(leader, path)
    if (follower) follower.leader = leader
  }
  for (const placed of leaders.length > 0 ? all : []) {
    const own = worldMatrix(placed.node, placed.parent)
    placed.worldFromNode = placed.leader ? following(own, placed.leader) : own
  }
}

/** Instances share their lists of children, so this is quick however often they repeat. */
const shownMeshes: (nodes: SceneNode[]) => number = perObject((nodes: SceneNode[]): number =>
  sumOf(nodes, ({ type, properties, children }) => {
    const own = Number(type === 'MeshInstance3D' && Boolean(properties.get('mesh')))
    return flagIn(properties, 'visible', true) ? own + shownMeshes(children) : 0
  }),
)

/** In tree order, so parents come before their children. */
export function placeNodes(root: SceneNode): Placed[] {
  checkCount('nodes', shownMeshes([root]), 'at least')
  const all: Placed[] = []
  const place = (node: SceneNode, parent: Placed | undefined, depth: number): Placed => {
    checkSceneCount('levels of nodes', depth, 'at least')
    const inViewport = parent?.node.type === 'SubViewport'
    const placed: Placed = {
      node,
      name: node.name,
      parent,
      children: [],
      worldFromNode: worldMatrix(node, parent),
      visible: isPlaceless(node) || (flagIn(node.properties, 'visible', true) && parent?.visible !== false),
      viewport: inViewport ? parent : parent?.viewport,
      world: inViewport && flagIn(parent.node.properties, 'own_world_3d') ? parent : parent?.world,
      prefab: node.instanceOf ?? parent?.prefab,
    }
    all.push(placed)
    placed.children = node.children.map((child) => place(child, placed, depth + 1))
    return placed
  }
  place(root, undefined, 1)
  followLeaders(all)
  return all
}

const childrenByName = perObject(({ children }: Placed) => new Map(children.map((child) => [child.node.name, child])))

/** Follows a NodePath. */
export function nodeAt(start: Placed, path: string): Placed | undefined {
  let at: Placed | undefined = start
  for (const name of path.split('/')) {
    if (at && name !== '.') at = name === '..' ? at.parent : childrenByName(at).get(name)
  }
  return at
}
