/** What keeps an object from casting or receiving. The sentences name no object, so that one can serve for many. */
import { objectSettingsOf } from '../model/objects.ts'
import { castRefusal, receiveRefusal, type CastRefusal, type ReceiveRefusal } from '../lighting/rules.ts'
import type { MeshScene, SceneObject } from '../scene/mesh-scene.ts'
import { note, warning, type Diagnosis, type Patient } from './patient.ts'

type Refusal = CastRefusal | ReceiveRefusal

interface Fault {
  code: string
  message: string
  fix: string
  /** The object's setting that puts it right, and its value. */
  cure: ['casts' | 'receives', true] | ['alpha', 'cutout'] | ['shader', 'lit']
}

const FAULTS: Record<Refusal, Fault> = {
  'cast-off': { code: 'cast-off', message: 'Cast Shadows is off.', fix: 'Turn Cast Shadows on', cure: ['casts', true] },
  'receive-off': {
    code: 'receive-off',
    message: 'Receive Shadows is off.',
    fix: 'Turn Receive Shadows on',
    cure: ['receives', true],
  },
  transparent: {
    code: 'transparent-material',
    message: 'A transparent material neither casts nor receives shadows.',
    fix: 'Use a cutout material',
    cure: ['alpha', 'cutout'],
  },
  particle: {
    code: 'particle-material',
    message: 'A particle shader neither casts nor receives shadows.',
    fix: 'Use a lit shader, with cutout for its holes',
    cure: ['shader', 'lit'],
  },
  'transparent-queue': {
    code: 'outside-geometry-queue',
    message: 'A custom shader outside the Geometry queue neither casts nor receives shadows.',
    fix: 'Move the shader to the Geometry queue',
    cure: ['shader', 'lit'],
  },
  'vertex-lit': {
    code: 'vertex-lit-receiver',
    message: 'A vertex-lit shader receives no shadows.',
    fix: 'Use a pixel-lit shader',
    cure: ['shader', 'lit'],
  },
  unlit: {
    code: 'unlit-receiver',
    message: 'An unlit material receives no shadows.',
    fix: 'Use a lit shader',
    cure: ['shader', 'lit'],
  },
}

function cured(object: SceneObject, [setting, value]: Fault['cure']): SceneObject {
  if (setting === 'casts') return { ...object, castsShadow: true }
  if (setting === 'receives') return { ...object, receivesShadow: true }
  return { ...object, surface: { ...object.surface, [setting]: value } }
}

/** A rule gives only its first reason, so it is asked again with each one put right. */
function refusalsOf(
  scene: MeshScene,
  object: SceneObject,
  rule: typeof castRefusal | typeof receiveRefusal,
): Refusal[] {
  const refusal = rule(scene, object)
  return refusal ? [refusal, ...refusalsOf(scene, cured(object, FAULTS[refusal].cure), rule)] : []
}

/** A flag that the scene itself turns off, as on a floor with nothing beneath it, and not the user. */
function isByDesign({ params }: Patient, id: string, [setting]: Fault['cure']): boolean {
  if (!params) return true
  return (setting === 'casts' || setting === 'receives') && objectSettingsOf(params, id)[setting] === undefined
}

function diagnosisOf(patient: Patient, id: string, refusal: Refusal): Diagnosis {
  const { code, message, fix, cure } = FAULTS[refusal]
  const report = isByDesign(patient, id, cure) ? note : warning
  if (patient.params) return report(code, id, message, fix, { [`objects.${id}.${cure[0]}`]: cure[1] })
  return id === 'plants'
    ? report(code, id, message, fix, { 'shadow.onPlants': true })
    : report(code, id, message, 'The garden is built so, and needs no change.')
}

export function castFindings(patient: Patient, object: SceneObject): Diagnosis[] {
  return refusalsOf(patient.scene, object, castRefusal).map((refusal) => diagnosisOf(patient, object.id, refusal))
}

export function receiveFindings(patient: Patient, object: SceneObject): Diagnosis[] {
  return refusalsOf(patient.scene, object, receiveRefusal).map((refusal) => diagnosisOf(patient, object.id, refusal))
}
