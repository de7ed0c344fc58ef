/** The quality tiers that a level is drawn under: its project's, with the settings that its scene holds. */
import { basename } from 'node:path'
import { InputError } from '../../../core/base/errors.ts'
import type { Finding } from '../../../core/base/finding.ts'
import { readGodotProject } from '../../../core/engines/godot/read-settings.ts'
import { assumed, tierOf, type Tier } from '../../../core/engines/shared/tier.ts'
import { playerBuild, readPlayerSettings } from '../../../core/engines/unity/read-player.ts'
import { stockUrp } from '../../../core/engines/unity/read-urp.ts'
import { importSettings, type ImportedSettings } from '../settings/settings.ts'
import type { EngineProject } from './find-project.ts'

export type ProjectTiers = Omit<ImportedSettings, 'androidTier'>

const NEW_GODOT_PROJECT = { name: 'project.godot', text: 'config_version=5\n' }
const NOT_READ = "the project's settings were not read"

function defaultTier({ engine }: EngineProject): Tier {
  if (engine === 'unity') {
    const { quality, build } = stockUrp(NOT_READ)
    return tierOf({ name: 'default', files: [], settings: {} }, quality, {
      ...playerBuild(readPlayerSettings(), 'linear'),
      ...build,
    })
  }
  const [tier] = readGodotProject(NEW_GODOT_PROJECT).tiers
  return { ...tier, files: [], values: tier.values.map((value) => ({ ...value, ...assumed(value.value, NOT_READ) })) }
}

/** Settings that cannot be read do not stop a level from opening. It then has one tier of assumed values. */
export async function projectTiers(project: EngineProject, scene: string): Promise<ProjectTiers> {
  let cause = `There is no ${project.engine === 'godot' ? 'project.godot' : 'ProjectSettings folder'} above the scene`
  try {
    if (project.hasSettings) return await importSettings([project.root!])
  } catch (error) {
    if (!(error instanceof InputError)) throw error
    cause = error.message
  }
  const finding: Finding = {
    code: 'settings-assumed',
    severity: 'warning',
    subject: basename(scene),
    message: `${cause}, so the project's quality settings are assumed.`,
    fix: { text: 'Open the scene from inside its project, or together with the settings files.' },
  }
  return { tiers: [defaultTier(project)], files: [], findings: [finding] }
}
