/** The lights and cameras that a glTF's nodes carry. */
import type { GLTF } from '@gltf-transform/core'
import { vec3, type mat4 } from 'gl-matrix'
import { InputError } from '../../../core/base/errors.ts'
import type { Vec3 } from '../../../core/base/vectors.ts'
import type { ModelCamera, ModelLight } from '../../../core/scene/model.ts'
import { checkNumbers, extensionIn } from './check.ts'
import { checkCount } from './limits.ts'
import { idMaker, type Placement } from './placement.ts'

/** Blender used to hang each light and camera on a second node, named after the one that the artist knows. */
function nameOf({ name = '' }: GLTF.INode): string {
  return String(name).replace(/_Orientation$/, '')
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

export function lightsOf(json: GLTF.IGLTF, { shown }: Placement): ModelLight[] {
  const idOf = idMaker()
  const defined = extensionIn(json, 'KHR_lights_punctual')?.lights ?? []
  const lit = shown.flatMap(({ node, world }) => {
    const index = extensionIn(node, 'KHR_lights_punctual')?.light
    return index === undefined ? [] : { node, world, light: defined[index] }
  })
  checkCount('lights', lit.length)
  return lit.map(({ node, world, light }) => {
    const { type: kind, color: [r, g, b] = [1, 1, 1], intensity = 1, spot = {} } = light
    const { innerConeAngle: innerCone = 0, outerConeAngle: outerCone = Math.PI / 4 } = spot
    const id = idOf(nameOf(node) || light.name || kind)
    if (!['directional', 'spot', 'point'].includes(kind)) throw new InputError(`light "${id}" is of no known type`)
    const [{ position, direction }, range] = [frameOf(world), light.range || null]
    checkNumbers(`light "${id}"`, [r, g, b, intensity, range ?? 0, innerCone, outerCone])
    return { id, kind, color: [r, g, b], intensity, position, direction, range, innerCone, outerCone }
  })
}

function projectionOf({ type, perspective, orthographic }: GLTF.ICamera): ModelCamera['projection'] | null {
  if (type === 'perspective') {
    const verticalRadians = Number(perspective?.yfov)
    return verticalRadians > 0 && verticalRadians < Math.PI ? { kind: 'perspective', verticalRadians } : null
  }
  const halfHeight = Math.abs(Number(orthographic?.ymag))
  return halfHeight > 0 && halfHeight < Infinity ? { kind: 'orthographic', halfHeight } : null
}

/** Leaves out cameras that have no valid field of view. */
export function camerasOf({ cameras = [] }: GLTF.IGLTF, { shown }: Placement): ModelCamera[] {
  const idOf = idMaker()
  return shown.flatMap(({ node, world }) => {
    const camera = node.camera === undefined ? undefined : cameras[node.camera]
    const projection = camera && projectionOf(camera)
    return projection ? { id: idOf(nameOf(node) || camera.name || 'camera'), ...frameOf(world), projection } : []
  })
}
