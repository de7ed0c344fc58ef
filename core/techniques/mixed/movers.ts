/** The technique that a mix gives an object which names none. */
import { z } from 'zod'
import type { Finding } from '../../base/finding.ts'
import { castersAmong, moversOf } from '../../forward/rules.ts'
import { param } from '../../params/declare.ts'
import { isMover, type MeshScene, type ObjectTechnique, type SceneObject } from '../../scene/mesh-scene.ts'
import { moverWords } from '../shared/mesh/movers.ts'

export const moversParam = param(z.enum(['real-time', 'planar', 'blob']).default('blob'), {
  title: 'What moves',
  description: 'The shadow of an object that moves, and names no technique of its own.',
})

export type MoverTechnique = z.infer<typeof moversParam>

export const MIXED_MOVERS = 'mixed-movers'

export const SHADOW_WORDS: Record<MoverTechnique, string> = {
  'real-time': 'real-time shadows',
  planar: 'planar shadows',
  blob: 'blobs',
}

/** What moves is never baked, even if it names that technique. */
export function choiceOf(object: SceneObject, forMovers: MoverTechnique): ObjectTechnique {
  const { technique = 'baked' } = object
  return technique === 'baked' && isMover(object) ? forMovers : technique
}

/** Says what the mix is, where the user did not choose it object by object. */
export function reviewMovers(scene: MeshScene, forMovers: MoverTechnique): Finding[] {
  const movers = moversOf(scene).filter(({ technique = 'baked' }) => technique === 'baked')
  if (movers.length === 0) return []
  const gives = `gives ${SHADOW_WORDS[forMovers]} to ${moverWords(movers)}`
  const message = castersAmong(scene.objects).every(isMover)
    ? `Nothing in the level is marked as standing still, so Mixed bakes nothing, and ${gives}.`
    : `Mixed bakes what stands still, and ${gives}.`
  const fix = {
    text: 'Switch Moves on or off for an object (objects.<id>.moves), and choose its shadow under What moves (mixed.movers).',
  }
  return [{ code: MIXED_MOVERS, severity: 'info', subject: 'mixed', message, fix }]
}
