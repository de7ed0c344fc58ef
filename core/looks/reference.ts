/** The slow, right picture that every technique is scored against, as frames for the executor. */
import type { Preset } from '../preset/preset.ts'
import type { Pass } from '../render/pass.ts'
import { transferOf } from '../render/texture.ts'
import { casesOf } from '../run/cases.ts'
import { stageOf, type Project } from '../run/stage.ts'
import { blankImage, type Image } from '../scene/image.ts'
import type { MeshScene } from '../scene/mesh-scene.ts'
import type { SpriteScene } from '../scene/sprite-scene.ts'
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

export function planReference(project: Project, mostTextureSide: number): ReferencePlan {
  const scene = stageOf(project).scene()
  return project.preset.scene === 'sprites'
    ? { shared: [], ...spriteReference(scene as SpriteScene) }
    : meshReference(scene as MeshScene, softnessOf(project.preset, scene as MeshScene), mostTextureSide)
}

/** In linear light where `srgb`, as the frames were blended. */
export function meanOf(pictures: Image[], srgb: boolean): Image {
  if (pictures.length === 1) return pictures[0]
  const { decode, encode } = transferOf(srgb)
  const mean = blankImage(pictures[0])
  const sums = new Uint32Array(mean.data.length)
  for (const { data } of pictures) for (let i = 0; i < sums.length; i++) sums[i] += decode[data[i]]
  for (let i = 0; i < sums.length; i++) mean.data[i] = encode[Math.round(sums[i] / pictures.length)]
  return mean
}
