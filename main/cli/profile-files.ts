/** `--gpu` takes profile files as well as names. */
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import { readFileSync, statSync } from 'node:fs'
import { basename } from 'node:path'
import { InputError } from '../../core/base/errors.ts'
import { parseProfiles, PROFILE_FILE_BYTES } from '../../core/cost/profile-file.ts'
import type { GpuProfile } from '../../core/cost/profile.ts'
import { profilesOf } from '../../core/cost/profiles.ts'
import type { Preset } from '../../core/preset/preset.ts'

export function isProfileFile(name: string): boolean {
  return /\.json$/i.test(name)
}

function readProfiles(path: string): GpuProfile[] {
  const stats = statSync(path, { throwIfNoEntry: false })
  if (!stats?.isFile()) throw new InputError(`${path}: there is no such file`)
  if (stats.size > PROFILE_FILE_BYTES) throw new InputError(`${path}: a profile file may hold 1 MiB at most`)
  return parseProfiles(legacyHookDecode(readFileSync(path)), basename(path))
}

/** Profiles read from files are embedded in the preset, so that a run can be repeated without the files. */
export function withGpus(preset: Preset, names: string[]): Preset {
  const chosen = names.flatMap((name) =>
    isProfileFile(name) ? readProfiles(name) : profilesOf({ ...preset, gpus: [name] }),
  )
  const byId = new Map(chosen.map((profile) => [profile.id, profile]))
  const clash = chosen.find((profile) => JSON.stringify(profile) !== JSON.stringify(byId.get(profile.id)))
  if (clash) throw new InputError(`two different profiles have the id "${clash.id}"; change the id in the file`)
  const kept = preset.profiles.filter(({ id }) => !byId.has(id))
  return { ...preset, gpus: [...byId.keys()], profiles: [...kept, ...byId.values()] }
}
