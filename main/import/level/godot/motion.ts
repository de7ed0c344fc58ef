/** Which nodes move when the game runs, as far as the scene tells. What is under a moving node moves with it. */
import { perObject } from '../../../../core/base/cache.ts'
import { sumOf } from '../../../../core/base/lists.ts'
import { numberIn, textIn } from '../../../../core/formats/levels/godot/properties.ts'
import type { Resource, Variant } from '../../../../core/formats/levels/godot/variant.ts'
import type { Motion } from '../../../../core/scene/model.ts'
import { nodeAt, type Placed } from './placed.ts'
import type { LoadResource, SceneNode } from './scene-node.ts'

const BODIES = /^(CharacterBody|RigidBody|AnimatableBody|VehicleBody|PhysicalBone|SoftBody)3D$/
const TRANSFORM_TRACKS = /^(position|rotation|scale)_3d$/
const TRANSFORM_PROPERTIES = /^(global_)?(transform|position|rotation|rotation_degrees|scale|basis|quaternion)$/
const GI_MODE_DYNAMIC = 2
/** A scripted scene with more meshes than this is taken for a part of the level, and not for a prop. */
const MAX_PROP_MESHES = 4

function valuesOf(dictionary: Variant | undefined): Variant[] {
  return dictionary instanceof Map ? [...dictionary.values()] : []
}

/** The paths of the nodes that an animation moves. */
const movedPaths = perObject((animation: Resource): string[] => {
  const paths: string[] = []
  for (let track = 0; animation.properties.has(`tracks/${track}/type`); track++) {
    const [path, property = ''] = textIn(animation.properties, `tracks/${track}/path`).split(':')
    const type = textIn(animation.properties, `tracks/${track}/type`)
    const moves = TRANSFORM_TRACKS.test(type) || TRANSFORM_PROPERTIES.test(property)
    if (moves && animation.properties.get(`tracks/${track}/enabled`) !== false) paths.push(path || '.')
  }
  return paths
})

async function animatedPaths({ properties }: SceneNode, load: LoadResource): Promise<Set<string>> {
  // Before Godot 4.6 the libraries are one dictionary, and since then each is a property.
  const libraries = [...properties].flatMap(([key, value]) =>
    key === 'libraries' ? valuesOf(value) : key.startsWith('libraries/') ? [value] : [],
  )
  const paths = new Set<string>()
  for (const library of libraries) {
    const animations = (await load(library))?.properties.get('_data')
    for (const [name, value] of animations instanceof Map ? animations : []) {
      const animation = name === 'RESET' ? undefined : await load(value)
      for (const path of animation ? movedPaths(animation) : []) paths.add(path)
    }
  }
  return paths
}

/** A GridMap, a MultiMesh or a CSG shape counts as many. */
const meshesUnder: (node: SceneNode) => number = perObject(({ type, children }: SceneNode): number =>
  /^(GridMap|MultiMesh|CSG)/.test(type) ? Infinity : Number(type === 'MeshInstance3D') + sumOf(children, meshesUnder),
)

function ownMotion({ node, parent }: Placed): Motion | undefined {
  const { type, properties } = node
  const isScripted = Boolean(properties.get('script'))
  if (BODIES.test(type)) return properties.get('freeze') === true && !isScripted ? undefined : 'body'
  if (type === 'Skeleton3D') return 'skin'
  if (type === 'PathFollow3D' || node.isAnimated) return 'animation'
  if (numberIn(node.properties, 'gi_mode', 0) === GI_MODE_DYNAMIC) return 'not-static'
  if (!isScripted || !parent) return undefined
  const isProp = node.instanceOf !== undefined && type !== 'StaticBody3D' && meshesUnder(node) <= MAX_PROP_MESHES
  return type === 'Area3D' || isProp ? 'script' : undefined
}

/** `all` is in tree order. */
export async function motionsOf(all: Placed[], load: LoadResource): Promise<Map<Placed | undefined, Motion>> {
  const pathsOf = perObject((player: SceneNode) => animatedPaths(player, load))
  const animated = new Set<Placed | undefined>()
  for (const placed of all) {
    if (placed.node.type !== 'AnimationPlayer' && placed.node.type !== 'AnimationTree') continue
    const root = nodeAt(placed, textIn(placed.node.properties, 'root_node', '..'))
    if (root) for (const path of await pathsOf(placed.node)) animated.add(nodeAt(root, path))
  }
  const motions = new Map<Placed | undefined, Motion>()
  // A leader may come after its follower.
  for (const placed of all.some(({ leader }) => leader) ? [...all, ...all] : all) {
    const inherited = motions.get(placed.parent) ?? motions.get(placed.leader)
    const stated = ownMotion(placed) ?? (animated.has(placed) ? 'animation' : undefined)
    // A script is the weakest sign, so any other is given in its place.
    const motion = inherited === 'script' ? (stated ?? inherited) : (inherited ?? stated)
    if (motion) motions.set(placed, motion)
  }
  return motions
}
