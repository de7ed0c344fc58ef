/**
 * The user's own profiles. A change shows only once it is on disk. Each function rejects with a message for the user.
 */
import { batch } from '@preact/signals'
import { InputError } from '../../../core/base/errors.ts'
import { distinctFrom } from '../../../core/cost/profile-edit.ts'
import { parseProfiles, PROFILE_FILE_BYTES, profileText } from '../../../core/cost/profile-file.ts'
import type { GpuProfile } from '../../../core/cost/profile.ts'
import { leadProfile } from '../../../core/cost/profiles.ts'
import { get, post } from '../../api.ts'
import { pickFiles, saveFiles } from '../../client.ts'
import { keptProfiles, ownProfiles, phone, phones, presetProfiles } from './session.ts'

function isAmong(profiles: GpuProfile[], profile: GpuProfile): boolean {
  return profiles.some((other) => profileText(other) === profileText(profile))
}

/** Whether the profile is in the user's own store. Only those can be edited or deleted. */
export function isKept(profile: GpuProfile): boolean {
  return isAmong(keptProfiles.value, profile)
}

function take(profiles: GpuProfile[], changedId?: string): void {
  batch(() => {
    keptProfiles.value = profiles
    presetProfiles.value = presetProfiles.peek().filter(({ id }) => id !== changedId)
    const find = (wanted?: string): GpuProfile | undefined => phones.peek().find(({ id }) => id === wanted)
    phone.value = find(changedId) ?? find(phone.peek().id) ?? leadProfile({ gpus: [], profiles: ownProfiles.peek() })
  })
}

export async function loadProfiles(): Promise<void> {
  take(await get('profiles'))
}

/** A queue of edits, so that each applies to the result of the previous one, however fast they are typed. */
let edits: Promise<unknown> = Promise.resolve()

export function editProfile(edit: (chosen: GpuProfile) => GpuProfile): Promise<void> {
  const { id } = phone.peek()
  const done = edits.then(async () => {
    const latest = keptProfiles.peek().find((each) => each.id === id)
    if (latest) take(await post('profiles', edit(latest)), id)
  })
  edits = done.catch(() => {})
  return done
}

/** Saves the profile without replacing any other, and selects it. */
export async function addProfile(profile: GpuProfile): Promise<GpuProfile> {
  // Another window may have taken its id.
  await loadProfiles()
  const added = distinctFrom(phones.peek(), profile)
  take(await post('profiles', added), added.id)
  return added
}

export async function deleteProfile({ id }: GpuProfile): Promise<void> {
  take(await post(`profiles/${id}/delete`), id)
}

export async function importProfiles(): Promise<void> {
  const read = (await pickFiles('files', ['json'])).map(async (file) => {
    if (file.size > PROFILE_FILE_BYTES) throw new InputError(`${file.name}: this is too large to be a GPU profile`)
    return parseProfiles(await file.text(), file.name)
  })
  for (const profile of (await Promise.all(read)).flat()) {
    const same = phones.peek().find((other) => isAmong([other], profile))
    if (same && (isKept(same) || !ownProfiles.peek().includes(same))) phone.value = same
    else await addProfile(profile)
  }
}

export async function exportProfile(profile: GpuProfile): Promise<void> {
  await saveFiles([{ name: `${profile.id}.json`, content: profileText(profile) }], profile.id)
}
