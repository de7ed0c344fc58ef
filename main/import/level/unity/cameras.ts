/** A scene's cameras. */
import { hexOf, type Rgb } from '../../../../core/base/color.ts'
import { clamped } from '../../../../core/base/numbers.ts'
import { RADIANS_PER_DEGREE } from '../../../../core/scene/angles.ts'
import type { ModelCamera } from '../../../../core/scene/model.ts'
import { viewpointOf } from '../../model/viewpoint.ts'
import { product } from '../../model/matrices.ts'
import { MIRROR_Z } from './axes.ts'
import { layersAt } from './lights.ts'
import type { SceneObject } from './scene-object.ts'
import { enabledComponent, type GameObject, type UnityTree } from './tree.ts'

export interface SceneCamera {
  object: GameObject
  camera: SceneObject
}

/** `CameraClearFlags.Skybox`. */
const CLEARS_TO_SKY = 1

/** The enabled cameras that draw to the screen. The one tagged MainCamera comes first. */
export function camerasOf({ objects }: UnityTree): SceneCamera[] {
  const isMain = ({ object }: SceneCamera): number => Number(object.record.value('m_TagString').text === 'MainCamera')
  return objects
    .flatMap((object) => {
      const camera = enabledComponent(object, 'Camera')
      return camera && !camera.asset('m_TargetTexture') ? { object, camera } : []
    })
    .sort((a, b) => isMain(b) - isMain(a))
}

export function modelCamera({ object, camera }: SceneCamera): Omit<ModelCamera, 'id'> {
  const isOrthographic = camera.flag('orthographic', false)
  const degrees = clamped(camera.number('field of view', 60), 0.01, 179)
  const near = Math.max(isOrthographic ? -Infinity : 0.001, camera.number('near clip plane', 0.3))
  return {
    ...viewpointOf(product(MIRROR_Z, object.worldFromObject, MIRROR_Z)),
    projection: isOrthographic
      ? { kind: 'orthographic', halfHeight: Math.abs(camera.number('orthographic size', 5)) || 5 }
      : { kind: 'perspective', verticalRadians: degrees * RADIANS_PER_DEGREE },
    flags: { near, far: Math.max(near + 0.01, camera.number('far clip plane', 1000)), layers: layersAt(camera) },
  }
}

/** As `#rrggbb`. Undefined where the camera shows a sky. */
export function backgroundOf({ settings }: UnityTree, { camera }: SceneCamera): string | undefined {
  const hasSky = settings.get('RenderSettings')?.asset('m_SkyboxMaterial') !== undefined
  if (hasSky && camera.number('m_ClearFlags', CLEARS_TO_SKY) === CLEARS_TO_SKY) return undefined
  return hexOf(camera.numbers('m_BackGroundColor', 'rgb', [0, 0, 0]).map((value) => Math.max(0, value)) as Rgb, 'gamma')
}
