/** Godot's 3D transforms as column-major matrices. Its axes and units are already ours. */
import { mat4 } from 'gl-matrix'
import { flagIn, numbersIn, type Properties } from '../../../../core/formats/levels/godot/properties.ts'
import type { SceneNode } from './scene-node.ts'

/** Godot writes a Transform3D as the rows of its basis, and then its origin. */
export function transformIn(properties: Properties, key: string): mat4 {
  const t = numbersIn(properties, key, [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0])
  return [t[0], t[3], t[6], 0, t[1], t[4], t[7], 0, t[2], t[5], t[8], 0, t[9], t[10], t[11], 1]
}

const SPATIAL = /((?<!NavigationAgent)3D|GridMap|Decal|Probe|GI|FogVolume|RootMotionView|MissingScene)$/

/** It is not in 3D space. Its children are placed and shown in the world, whatever lies above it. */
export function isPlaceless({ type, properties }: SceneNode): boolean {
  return !properties.has('transform') && !SPATIAL.test(type)
}

export function parentFromNode({ properties }: SceneNode): mat4 {
  return transformIn(properties, 'transform')
}

export function worldFromNode(node: SceneNode, worldFromParent: mat4): mat4 {
  const local = parentFromNode(node)
  if (isPlaceless(node) || flagIn(node.properties, 'top_level')) return local
  return node.properties.has('transform') ? mat4.multiply(local, worldFromParent, local) : worldFromParent
}
