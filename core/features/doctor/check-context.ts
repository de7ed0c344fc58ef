/** What every check is given: one tier's scene, and the phone that it is meant for. */
import { InputError } from '../../base/errors.ts'
import type { Finding, Patch } from '../../base/finding.ts'
import type { GpuProfile } from '../../cost/profile.ts'
import type { Tier } from '../../engines/shared/tier.ts'
import { sceneKinds } from '../../preset/scene-kinds.ts'
import { tierParams, tiersOf } from '../../run/cases.ts'
import type { Project } from '../../run/frame-planner.ts'
import type { MeshScene } from '../../scene/mesh-scene.ts'
import type { LevelParams } from '../../scenes/level/params.ts'

export interface Diagnosis extends Finding {
  fix: NonNullable<Finding['fix']>
}

export interface CheckContext {
  project: Project
  profile: GpuProfile
  tier?: Tier
  /** The subject of a finding about the quality settings. */
  tierName: string
  /** With real-time shadows on even where the tier has them off, which would hide every other fault. */
  scene: MeshScene
  shadowsAreOn: boolean
  /** Null for the garden, whose objects and lights have no flags of their own. */
  params: LevelParams | null
}

export function warning(code: string, subject: string, message: string, text: string, patch?: Patch): Diagnosis {
  return { code, severity: 'warning', subject, message, fix: { text, ...(patch && { patch }) } }
}

export function note(...finding: Parameters<typeof warning>): Diagnosis {
  return { ...warning(...finding), severity: 'info' }
}

function tierNamed({ preset }: Project, name?: string): Tier | undefined {
  const tiers = tiersOf(preset)
  if (name === undefined) return tiers.at(0)
  const found = tiers.find((tier) => tier.name === name)
  if (!found) throw new InputError(`there is no tier named "${name}"`)
  return found
}

/** For a 3D scene. The tier is Android's unless one is named. */
export function checkContextOf(project: Project, profile: GpuProfile, tierName?: string): CheckContext {
  const { preset, art, model } = project
  const tier = tierNamed(project, tierName)
  const scene = sceneKinds[preset.scene].build(tierParams(preset, tier), art, 0, model)
  if (scene.kind === 'sprites') throw new InputError('only a 3D scene has objects')
  return {
    project,
    profile,
    tier,
    tierName: tier?.name ?? 'Quality',
    scene: { ...scene, quality: { ...scene.quality, shadows: true } },
    shadowsAreOn: scene.quality.shadows,
    params: scene.kind === 'model' ? scene.view : null,
  }
}
