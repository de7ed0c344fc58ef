/** Plans the ground-truth picture that every technique is scored against. */
import { texelsOf, type Image } from '../../base/image.ts'
import { isShadowless } from '../../forward/rules.ts'
import type { Pass } from '../../frame/pass.ts'
import { transferOf } from '../../frame/texture.ts'
import type { Preset } from '../../preset/preset.ts'
import { casesOf } from '../../run/cases.ts'
import { plannerOf, type Project } from '../../run/frame-planner.ts'
import { meshReference } from './mesh-reference.ts'
import { softnessOf } from './softness.ts'
import { spriteReference } from './sprite-reference.ts'

export interface ReferencePlan {
  /** Drawn once, before the rest. */
  shared: Pass[]
  /** The picture is the mean of these. */
  shadowed: Pass[]
  /** The same with no shadow. */
  bare: Pass[]
}

export const REFERENCE_PICTURE = 'reference'

export function differencePicture(caseId: string): string {
  return `${caseId}-difference`
}

/** The pictures that scoring adds to a comparison's. */
export function looksPictureNames(preset: Preset): string[] {
  return [REFERENCE_PICTURE, ...casesOf(preset).map(({ id }) => differencePicture(id))]
}

/** With more lights than this, looks are scored only on request, since the reference gives each light its own map. */
const MAX_AUTO_SCORED_LIGHTS = 16

/**
 * Whether to score looks by default. The accuracy of an approximate shadow depends on the casters' shapes, so the
 * verdict needs scores for a user's own model.
 */
export function needsScores(project: Project): boolean {
  if (!project.model) return false
  const scene = plannerOf(project).scene()
  return scene.kind !== 'sprites' && !isShadowless(scene) && scene.lights.length <= MAX_AUTO_SCORED_LIGHTS
}

export function planReference(project: Project, maxTextureSide: number): ReferencePlan {
  const scene = plannerOf(project).scene()
  return scene.kind === 'sprites'
    ? { shared: [], ...spriteReference(scene) }
    : meshReference(scene, softnessOf(project.preset, scene), maxTextureSide)
}

/** Averages the pictures. With `srgb` it does so in linear light, as the frames were blended. */
export function meanOf(pictures: Image[], srgb: boolean): Image {
  if (pictures.length === 1) return pictures[0]
  const { decode, encode } = transferOf(srgb)
  const mean = { ...pictures[0], data: pictures[0].data.slice() }
  const [first, ...others] = pictures.map(texelsOf)
  for (let i = 0; i < first.length; i++) {
    let differs = false
    for (let k = 0; k < others.length; k++) differs ||= others[k][i] !== first[i]
    for (let at = 4 * i; differs && at < 4 * i + 4; at++) {
      let sum = 0
      for (let k = 0; k < pictures.length; k++) sum += decode[pictures[k].data[at]]
      mean.data[at] = encode[Math.round(sum / pictures.length)]
    }
  }
  return mean
}
