/** Where a glTF's nodes stand in the world, and the lights and cameras that they carry. */
import type { Camera, Document, GLTF, Node } from '@gltf-transform/core'
import type { InstancedMesh, Light, Visibility } from '@gltf-transform/extensions'
import { mat4, quat, vec3 } from 'gl-matrix'
import { InputError } from '../../../core/errors.ts'
import { uniqueNamer } from '../../../core/formats/names.ts'
import type { ModelCamera, ModelLight, Vec3 } from '../../../core/scene/model.ts'
import { hierarchyOf, labelOf } from './check.ts'
import { floatsOf } from './floats.ts'

export interface Placement {
  /** The visible nodes of the scene that the file shows, depth first. */
  shown: Node[]
  /** For every node of the file: a joint need not be in the scene. */
  worldFrom: Map<Node, mat4>
}

function checkNumbers(owner: string, values: Iterable<unknown>): void {
  for (const value of values) {
    if (!Number.isFinite(value)) throw new InputError(`${owner} has a value that is NaN, infinite or not a number`)
  }
}

/** Takes any name to one that is unique, and can stand in `--set objects.<id>.casts=false`. */
export function idMaker(): (name: string) => string {
  const unique = uniqueNamer()
  return (name) => {
    const id = String(name).replace(/[.=\p{Cc}]/gu, '_')
    return unique(id in Object.prototype ? `${id}_` : id)
  }
}

export function placeNodes(json: GLTF.IGLTF, document: Document): Placement {
  const [definitions, nodes] = [json.nodes ?? [], document.getRoot().listNodes()]
  const { parents, order } = hierarchyOf(definitions)
  const scene = json.scenes?.[json.scene ?? 0]
  const roots = new Set(scene ? scene.nodes : order)
  const [inScene, hidden] = [new Set<number>(), new Set<number>()]
  const { shown, worldFrom }: Placement = { shown: [], worldFrom: new Map() }
  for (const index of order) {
    const [node, parent] = [nodes[index], parents[index]]
    // Doubles, so that a long chain of nodes far from the origin keeps its place.
    const matrix = [...(definitions[index].matrix ?? node.getMatrix())] as mat4
    if (parent >= 0) mat4.multiply(matrix, worldFrom.get(nodes[parent])!, matrix)
    checkNumbers(labelOf('node', index, node.getName()), mat4.clone(matrix))
    worldFrom.set(node, matrix)
    if (roots.has(index) || inScene.has(parent)) inScene.add(index)
    if (hidden.has(parent) || node.getExtension<Visibility>('KHR_node_visibility')?.getVisible() === false) {
      hidden.add(index)
    } else if (inScene.has(index)) shown.push(node)
  }
  return { shown, worldFrom }
}

function instancingOf(node: Node): InstancedMesh | null {
  return node.getExtension('EXT_mesh_gpu_instancing')
}

export function instanceCount(node: Node): number {
  return instancingOf(node)?.listAttributes()[0]?.getCount() ?? 1
}

/** A matrix for each of a node's instances. */
export function instanceMatrices(node: Node, worldFromNode: mat4): Float32Array {
  const instancing = instancingOf(node)
  if (!instancing) return new Float32Array(worldFromNode)
  const [moves, turns, scales] = ['TRANSLATION', 'ROTATION', 'SCALE'].map((semantic) => {
    const accessor = instancing.getAttribute(semantic)
    return accessor && floatsOf(accessor)
  })
  const matrices = new Float32Array(instanceCount(node) * 16)
  for (let i = 0; i * 16 < matrices.length; i++) {
    const matrix = matrices.subarray(i * 16, i * 16 + 16)
    const turn = turns ? quat.normalize(quat.create(), turns.subarray(i * 4, i * 4 + 4)) : quat.create()
    const [move, scale] = [moves, scales].map((values) => values?.subarray(i * 3, i * 3 + 3))
    mat4.fromRotationTranslationScale(matrix, turn, move ?? [0, 0, 0], scale ?? [1, 1, 1])
    mat4.multiply(matrix, worldFromNode, matrix)
  }
  checkNumbers(`an instance of node "${node.getName()}"`, matrices)
  return matrices
}

/** Blender used to hang each light and camera on a second node, named after the one that the artist knows. */
function nameOf(node: Node): string {
  return String(node.getName()).replace(/_Orientation$/, '')
}

/** Lights and cameras look down their node's -z, whatever its scale. */
function frameOf(m: mat4): { position: Vec3; direction: Vec3; up: Vec3 } {
  const unit = (axis: Vec3, fallback: Vec3): Vec3 =>
    vec3.length(axis) > 0 ? (vec3.normalize(axis, axis) as Vec3) : fallback
  return {
    position: [m[12], m[13], m[14]],
    direction: unit([-m[8], -m[9], -m[10]], [0, 0, -1]),
    up: unit([m[4], m[5], m[6]], [0, 1, 0]),
  }
}

export function lightsOf({ shown, worldFrom }: Placement): ModelLight[] {
  const idOf = idMaker()
  return shown.flatMap((node) => {
    const light = node.getExtension<Light>('KHR_lights_punctual')
    if (!light) return []
    const kind = light.getType()
    const id = idOf(nameOf(node) || light.getName() || kind)
    if (!['directional', 'spot', 'point'].includes(kind)) throw new InputError(`light "${id}" is of no known type`)
    const { position, direction } = frameOf(worldFrom.get(node)!)
    const [[r, g, b], intensity, range] = [light.getColor(), light.getIntensity(), light.getRange() || null]
    const [innerCone, outerCone] = [light.getInnerConeAngle(), light.getOuterConeAngle()]
    checkNumbers(`light "${id}"`, [r, g, b, intensity, range ?? 0, innerCone, outerCone])
    return { id, kind, color: [r, g, b], intensity, position, direction, range, innerCone, outerCone }
  })
}

function projectionOf(camera: Camera): ModelCamera['projection'] | null {
  if (camera.getType() === 'perspective') {
    const verticalRadians = camera.getYFov()
    return verticalRadians > 0 && verticalRadians < Math.PI ? { kind: 'perspective', verticalRadians } : null
  }
  const halfHeight = Math.abs(camera.getYMag())
  return halfHeight > 0 ? { kind: 'orthographic', halfHeight } : null
}

/** Without those that have no field of view. */
export function camerasOf({ shown, worldFrom }: Placement): ModelCamera[] {
  const idOf = idMaker()
  return shown.flatMap((node) => {
    const camera = node.getCamera()
    const projection = camera && projectionOf(camera)
    if (!projection) return []
    return { id: idOf(nameOf(node) || camera.getName() || 'camera'), ...frameOf(worldFrom.get(node)!), projection }
  })
}
