/** The user's own 3D scene, or the built-in village. */
import type { Finding } from '../finding.ts'
import { workingColor } from '../scene/color.ts'
import type { SceneKind } from '../scene/kind.ts'
import type { MeshScene } from '../scene/mesh-scene.ts'
import { modelTechniques } from '../techniques/mesh/list.ts'
import { joinBounds } from './bounds.ts'
import { addsGround, groundPiece } from './ground.ts'
import { layoutOf, type Layout } from './layout.ts'
import { DEFAULT_SUN, lightSettingsOf, lightsOf } from './lights.ts'
import { objectsOf } from './objects.ts'
import { cameraOf, fileCameraOf } from './orbit.ts'
import { modelParams, type ModelParams } from './params.ts'

export type { ModelParams }

export interface ModelScene extends MeshScene {
  /** What was made up where the file is silent. */
  assumptions: Finding[]
}

function assumptionsOf(params: ModelParams, layout: Layout, isBuiltIn: boolean): Finding[] {
  const { name, lights, cameras } = layout.model
  const notes: Finding[] = []
  const note = (code: string, message: string, text: string): number =>
    notes.push({ code, severity: 'info', subject: name, message, fix: { text } })
  if (lightSettingsOf(params, layout.model).some(({ origin }) => origin === 'default')) {
    note(
      'default-light',
      'The model has no light that shines, so it is given a sun.',
      `Match your game's with lights.${DEFAULT_SUN}, or add others.`,
    )
  } else if (!isBuiltIn) {
    const ranges = lights.some(({ kind, range }) => kind !== 'directional' && range === null)
      ? ' Lights without a range are given one, which decides what they light and shadow.'
      : ''
    note(
      'lights-exposed',
      `The file's intensities are scaled together to suit the screen.${ranges}`,
      "Set each light's intensity and range as in your engine.",
    )
  }
  if (params.camera.id === null && !fileCameraOf(params, layout)) {
    const cause = cameras.length > 0 ? "The model's cameras look away from it" : 'The model has no camera'
    note(
      'default-camera',
      `${cause}, so one is fitted around it.`,
      "Orbit to your game's view: costs follow what is on screen.",
    )
  }
  if (params.ground === 'auto' && addsGround(params, layout)) {
    note(
      'default-ground',
      'The model has no ground of its own, so it is given one, which is counted too.',
      'Set ground to off to leave it out.',
    )
  }
  return notes
}

export const model: SceneKind<ModelScene, ModelParams> = {
  params: modelParams,
  techniques: modelTechniques,
  build(params, _art, _seconds, source) {
    const layout = layoutOf(source)
    const drawn = addsGround(params, layout) ? joinBounds([layout.box, groundPiece(layout).box]) : layout.box
    return {
      view: params,
      camera: cameraOf(params, layout, drawn),
      quality: params.quality,
      ambient: workingColor(params.ambient, params.colorSpace),
      lights: lightsOf(params, layout.model),
      foliage: { growth: 1, sectionSpan: 1, sway: 0, phase: 0 },
      objects: objectsOf(params, layout),
      assumptions: assumptionsOf(params, layout, !source),
    }
  },
  review: ({ assumptions }) => assumptions,
}
