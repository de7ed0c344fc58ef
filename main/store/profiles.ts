/** The user's own GPU profiles. The file is read afresh for each change, since another window may have written it. */
import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { parseProfiles } from '../../core/cost/profile-file.ts'
import type { GpuProfile } from '../../core/cost/profile.ts'
import { writeOutput, writingTo } from '../disk/write.ts'
import { dataFolder, setAside, storedText, type Notify } from './folder.ts'

const FILE_NAME = 'profiles.json'

export class ProfileStore {
  private readonly path: string

  constructor(
    private readonly tell: Notify,
    folder = dataFolder(),
  ) {
    this.path = join(folder, FILE_NAME)
  }

  list(): GpuProfile[] {
    if (!existsSync(this.path)) return []
    try {
      return parseProfiles(storedText(this.path), FILE_NAME)
    } catch (error) {
      this.tell(`${setAside(this.path, 'Your profiles', error)} Mend it, then import it.`)
      return []
    }
  }

  /** Saves the profile, replacing any with the same id. */
  keep(profile: GpuProfile): GpuProfile[] {
    return this.write([...new Map([...this.list(), profile].map((each) => [each.id, each])).values()])
  }

  remove(id: string): GpuProfile[] {
    return this.write(this.list().filter((each) => each.id !== id))
  }

  private write(profiles: GpuProfile[]): GpuProfile[] {
    if (profiles.length === 0) writingTo(this.path, () => rmSync(this.path, { force: true }))
    else writeOutput(this.path, `${JSON.stringify(profiles, null, 2)}\n`)
    return profiles
  }
}
