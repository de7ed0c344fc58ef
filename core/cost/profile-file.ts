/** A profile as a file that people keep, edit and share. */
import { checked, refuseNewer } from '../base/checked.ts'
import { InputError, within } from '../base/errors.ts'
import { parseJson } from '../base/json.ts'
import { MIB } from '../base/units.ts'
import { gpuProfileSchema, type GpuProfile } from './profile.ts'

export const PROFILE_FILE_BYTES = MIB

export function profileText(profile: GpuProfile): string {
  return `${JSON.stringify(profile, null, 2)}\n`
}

/** One profile, or a list as `gpus --json` prints it. */
export function parseProfiles(text: string, fileName: string): GpuProfile[] {
  const document = within(fileName, () => parseJson(text))
  const entries: unknown[] = Array.isArray(document) ? document : [document]
  if (entries.length === 0) throw new InputError(`${fileName}: the list holds no profile`)
  return entries.map((entry) => {
    within(fileName, () => refuseNewer(entry, 1))
    return within(`${fileName}: this is no GPU profile`, () => checked(gpuProfileSchema, entry))
  })
}
