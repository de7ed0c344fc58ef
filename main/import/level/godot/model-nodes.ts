/** The nodes that Godot's importers make of a model file, with the names and spaces that a scene's overrides rely on. */
import { mat4, vec3, type ReadonlyMat4 } from 'gl-matrix'
import { srgbFromLinear } from '../../../../core/base/color.ts'
import type { Variant } from '../../../../core/formats/levels/godot/variant.ts'
import { RADIANS_PER_DEGREE } from '../../../../core/scene/angles.ts'
import type { AssetNode, ModelAsset } from '../../model/asset.ts'
import { product } from '../../model/matrices.ts'
import { LIGHT_KINDS } from './lights.ts'
import { ImportedMesh } from './meshes.ts'
import { moved } from './moved-meshes.ts'
import type { SceneNode } from './scene-node.ts'

export interface ModelOptions {
  /** One of each for each of the asset's nodes. */
  names: string[]
  bones: boolean[]
  /** The root scale, if it is applied to the meshes and positions. */
  scale: number
  isAnimated: boolean
  /** Before Godot 4.5, each child of a bone has an attachment of its own, named after the child. */
  attachesByChild: boolean
}

const MAX_LIGHT_RANGE = 4096

export function newNode(name: string, type: string, properties: Record<string, Variant> = {}): SceneNode {
  return { name, type, properties: new Map(Object.entries(properties)), children: [] }
}

function transformOf(m: ReadonlyMat4): number[] {
  return [m[0], m[4], m[8], m[1], m[5], m[9], m[2], m[6], m[10], m[12], m[13], m[14]]
}

function scaling(factor: number): mat4 {
  return mat4.fromScaling([], [factor, factor, factor])
}

/** Godot does not read GPU instances, and so draws such a mesh once. */
function meshOf({ submeshes, nodeFromMesh }: NonNullable<AssetNode['mesh']>, matrix: mat4): ImportedMesh {
  return new ImportedMesh(moved(submeshes, nodeFromMesh.length === 1 ? product(matrix, nodeFromMesh[0]) : matrix))
}

function viewNode(name: string, { light, camera, lightCasts = false }: AssetNode): SceneNode {
  if (camera) {
    const { projection, near = 0.05, far = 4000 } = camera
    const lens: Record<string, Variant> =
      projection.kind === 'perspective'
        ? { fov: projection.verticalRadians / RADIANS_PER_DEGREE }
        : { projection: 1, size: 2 * projection.halfHeight }
    return newNode(name, 'Camera3D', { ...lens, near, far })
  }
  if (!light) return newNode(name, 'Node3D')
  const range = Math.min(light.range ?? Infinity, MAX_LIGHT_RANGE)
  return newNode(name, [...LIGHT_KINDS].find(([, kind]) => kind === light.kind)![0], {
    light_color: [...light.color.map(srgbFromLinear), 1],
    light_energy: light.intensity,
    shadow_enabled: lightCasts,
    omni_range: range,
    spot_range: range,
    spot_angle: light.outerCone / RADIANS_PER_DEGREE,
  })
}

/** Joints are bones, and so is whatever lies between two of them. */
export function bonesOf(nodes: AssetNode[]): boolean[] {
  const leadsToJoint = nodes.map(({ isJoint }) => isJoint)
  for (let index = nodes.length - 1; index >= 0; index--) {
    if (leadsToJoint[index] && nodes[index].parent >= 0) leadsToJoint[nodes[index].parent] = true
  }
  const bones: boolean[] = []
  nodes.forEach(({ isJoint, parent }, index) => bones.push(isJoint || (bones[parent] === true && leadsToJoint[index])))
  return bones
}

/** Gives the children of the scene's root. */
export function modelNodes({ nodes, worldFromFile }: ModelAsset, options: ModelOptions): SceneNode[] {
  const { names, bones } = options
  // An FBX's unit goes into its vertices and positions, and each of its nodes stands at its pivot.
  const unit = options.scale * vec3.length(mat4.getScaling([], worldFromFile)) * Math.sqrt(1 / 3)
  const nodeFromFile = ({ pivot }: AssetNode): mat4 =>
    mat4.translate([], scaling(unit), vec3.negate([], pivot ?? [0, 0, 0]))
  const fileFromNode = ({ pivot }: AssetNode): mat4 =>
    product(mat4.fromTranslation([], pivot ?? [0, 0, 0]), scaling(1 / unit))
  const rootFromFile = product(scaling(options.scale), worldFromFile)
  const rootFromNode = (node: AssetNode): mat4 =>
    product(scaling(options.scale), node.worldFromNode, fileFromNode(node))

  const root = newNode('', 'Node3D')
  const made: SceneNode[] = []
  /** By the index of the node that holds each. */
  const skeletons = new Map<number, SceneNode>()
  const bonePlaces = new Map<number, { skeleton: SceneNode; matrix: mat4; attachment?: SceneNode }>()

  const parentOf = (index: number): SceneNode => {
    const { parent } = nodes[index]
    const boneIndex = bones[index] ? index : parent
    const bone = bonePlaces.get(boneIndex)
    if (!bone) return made[parent] ?? root
    if (!bone.attachment || options.attachesByChild) {
      const name = names[options.attachesByChild ? index : boneIndex]
      bone.attachment = newNode(name, 'BoneAttachment3D', { transform: transformOf(bone.matrix) })
      bone.skeleton.children.push(bone.attachment)
    }
    return bone.attachment
  }

  for (const [index, node] of nodes.entries()) {
    const { parent, mesh } = node
    const above = parent < 0 ? rootFromFile : nodeFromFile(nodes[parent])
    const local = product(above, node.parentFromNode, fileFromNode(node))
    if (bones[index]) {
      const parentBone = bonePlaces.get(parent)
      if (!parentBone && !skeletons.has(parent)) {
        skeletons.set(parent, newNode('Skeleton3D', 'Skeleton3D'))
        ;(made[parent] ?? root).children.push(skeletons.get(parent)!)
      }
      const skeleton = parentBone?.skeleton ?? skeletons.get(parent)!
      bonePlaces.set(index, { skeleton, matrix: parentBone ? product(parentBone.matrix, local) : local })
    }
    const hasChildren = nodes[index + 1]?.parent === index
    const isRigid = mesh !== undefined && !mesh.isSkinned
    if (!isRigid && (bones[index] ? !node.light && !node.camera : mesh && !hasChildren)) continue
    const own = isRigid
      ? newNode(names[index], 'MeshInstance3D', {
          mesh: meshOf(mesh, nodeFromFile(node)),
        })
      : viewNode(names[index], node)
    const view = hasChildren || isRigid ? [] : [node.nodeFromView ?? mat4.create()]
    own.properties.set('transform', transformOf(product(...(bones[index] ? [] : [local]), ...view)))
    if (!node.visible) own.properties.set('visible', false)
    if (node.isAnimated && options.isAnimated) own.isAnimated = true
    parentOf(index).children.push((made[index] = own))
  }

  // A skinned mesh goes under its skeleton, which is taken to be the nearest one.
  for (const [index, node] of nodes.entries()) {
    if (!node.mesh?.isSkinned) continue
    let holder = node.parent
    while (holder >= 0 && !skeletons.has(holder)) holder = nodes[holder].parent
    if (!skeletons.has(holder)) holder = skeletons.keys().next().value ?? -1
    const skeletonFromRoot = (holder >= 0 && mat4.invert([], rootFromNode(nodes[holder]))) || mat4.create()
    const matrix = product(skeletonFromRoot, scaling(options.scale), node.worldFromNode)
    const mesh = meshOf(node.mesh, matrix)
    ;(skeletons.get(holder) ?? root).children.push(
      newNode(names[index], 'MeshInstance3D', { mesh, visible: node.visible }),
    )
  }
  if (options.isAnimated && nodes.some(({ isAnimated }) => isAnimated)) {
    root.children.push(newNode('AnimationPlayer', 'AnimationPlayer'))
  }
  return root.children
}
