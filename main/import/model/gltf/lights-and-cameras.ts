/** The lights and cameras that a glTF's nodes carry. */
import type { GLTF } from '@gltf-transform/core'
import { InputError } from '../../../../core/base/errors.ts'
import type { ModelCamera } from '../../../../core/scene/model.ts'
import type { AssetNode } from '../asset.ts'
import { extensionIn } from './check.ts'
import { checkNumbers } from '../limits.ts'

type View = Partial<Pick<AssetNode, 'name' | 'light' | 'camera'>>

function lightOf(json: GLTF.IGLTF, node: GLTF.INode): View {
  const index = extensionIn(node, 'KHR_lights_punctual')?.light
  if (index === undefined) return {}
  const light = extensionIn(json, 'KHR_lights_punctual')!.lights![index]
  const { type: kind, color: [r, g, b] = [1, 1, 1], intensity = 1, spot = {}, name } = light
  const { innerConeAngle: innerCone = 0, outerConeAngle: outerCone = Math.PI / 4 } = spot
  const [label, range] = [`light "${node.name || name || kind}"`, light.range || null]
  if (!['directional', 'spot', 'point'].includes(kind)) throw new InputError(`${label} is of no known type`)
  checkNumbers(label, [r, g, b, intensity, range ?? 0, innerCone, outerCone])
  return { name, light: { kind, color: [r, g, b], intensity, range, innerCone, outerCone } }
}

function projectionOf({ type, perspective, orthographic }: GLTF.ICamera): ModelCamera['projection'] | null {
  if (type === 'perspective') {
    const verticalRadians = Number(perspective?.yfov)
    return verticalRadians > 0 && verticalRadians < Math.PI ? { kind: 'perspective', verticalRadians } : null
  }
  const halfHeight = Math.abs(Number(orthographic?.ymag))
  return halfHeight > 0 && halfHeight < Infinity ? { kind: 'orthographic', halfHeight } : null
}

/** Leaves out a camera that has no valid field of view. */
function cameraOf({ cameras }: GLTF.IGLTF, node: GLTF.INode): View {
  const camera = node.camera === undefined ? undefined : cameras![node.camera]
  const projection = camera && projectionOf(camera)
  if (!projection) return {}
  const { znear: near, zfar: far } = camera.perspective ?? camera.orthographic ?? {}
  return { name: camera.name, camera: { projection, near, far } }
}

/** `name` is that of the light or the camera. */
export function lightAndCameraOf(json: GLTF.IGLTF, node: GLTF.INode): View {
  return { ...cameraOf(json, node), ...lightOf(json, node) }
}
