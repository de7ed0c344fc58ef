/** A preset as a flat list, for people to read and for the diff. */
import { baseName } from '../../base/names.ts'
import { leadProfile, profilesOf } from '../../cost/profiles.ts'
import { refsOf } from '../../preset/file.ts'
import type { Preset } from '../../preset/preset.ts'
import { tierParams, tiersOf } from '../../run/cases.ts'

export type ParamValue = [path: string, value: unknown]

export function leavesOf(node: unknown, path = ''): ParamValue[] {
  if (typeof node !== 'object' || node === null || Array.isArray(node)) return node === undefined ? [] : [[path, node]]
  return Object.entries(node).flatMap(([key, child]) => leavesOf(child, path ? `${path}.${key}` : key))
}

/** Files are identified by name and hash, since their paths depend on where the run was saved. */
function filesOf(preset: Preset): ParamValue[] {
  const hashes = new Map<string, Set<string>>()
  for (const { path, sha256 } of refsOf(preset)) {
    const name = baseName(path)
    if (sha256) hashes.set(name, (hashes.get(name) ?? new Set<string>()).add(sha256.slice(0, 12)))
  }
  return [...hashes].map(([name, own]) => [`files.${name}`, [...own].sort().join(' ')])
}

/** Parameters go by the paths that `--set` takes, with the values that were drawn with. */
export function settingsOf(preset: Preset): ParamValue[] {
  const { scene, techniques, budget } = preset
  const gpus = profilesOf(preset).map(({ id }) => id)
  const tiers = tiersOf(preset).flatMap((tier) => {
    const drawn = new Map(leavesOf(tierParams(preset, tier)))
    return Object.entries(tier.patch).map(([path, own]): ParamValue => [
      `tiers.${tier.name}.${path}`,
      drawn.has(path) ? drawn.get(path) : own,
    ])
  })
  return [
    ...leavesOf({ scene, techniques, gpu: leadProfile(preset).id, gpus: gpus.sort(), budget }),
    ...leavesOf(tierParams(preset)),
    ...tiers,
    ...filesOf(preset),
  ]
}

export function settingWords(value: unknown): string {
  if (value === undefined || value === null) return 'not set'
  if (Array.isArray(value)) return value.map(settingWords).join(', ')
  return typeof value === 'string' ? value : JSON.stringify(value)
}
