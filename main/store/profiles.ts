/** The user's own GPU profiles, kept between runs of the app. */
import { readFile, rename, rm } from 'node:fs/promises'
import { join } from 'node:path'
import type { KeptProfiles } from '../../core/api/messages.ts'
import { jsonFile } from '../../core/output-file.ts'
import { parseProfiles } from '../../core/cost/profile-file.ts'
import type { GpuProfile } from '../../core/cost/profile.ts'
import { InputError, messageOf } from '../../core/errors.ts'
import { writeFiles } from '../cli/output-files.ts'
import { dataFolder } from './folder.ts'

const FILE_NAME = 'profiles.json'

export class ProfileStore {
  private readonly path: string
  private queue: Promise<unknown> = Promise.resolve()

  constructor(private readonly folder = dataFolder()) {
    this.path = join(folder, FILE_NAME)
  }

  list(): Promise<KeptProfiles> {
    return this.inTurn(() => this.read())
  }

  /** It takes the place of one with its id. */
  keep(profile: GpuProfile): Promise<KeptProfiles> {
    return this.change((all) => [...new Map([...all, profile].map((each) => [each.id, each])).values()])
  }

  remove(id: string): Promise<KeptProfiles> {
    return this.change((all) => all.filter((each) => each.id !== id))
  }

  private inTurn(work: () => Promise<KeptProfiles>): Promise<KeptProfiles> {
    const done = this.queue.then(work)
    this.queue = done.catch(() => {})
    return done
  }

  /** The file is read afresh, since another window may have written it. */
  private change(edit: (profiles: GpuProfile[]) => GpuProfile[]): Promise<KeptProfiles> {
    return this.inTurn(async () => {
      const kept = await this.read()
      const profiles = edit(kept.profiles)
      if (profiles.length === 0) await rm(this.path, { force: true })
      else await writeFiles(this.folder, [jsonFile(FILE_NAME, profiles)], [], true)
      return { ...kept, profiles }
    })
  }

  private async read(): Promise<KeptProfiles> {
    const bytes = await readFile(this.path).catch(({ code }: NodeJS.ErrnoException) => {
      if (code !== 'ENOENT') throw new InputError(`${this.path}: your profiles could not be read (${code})`)
    })
    if (!bytes) return { profiles: [] }
    try {
      return { profiles: parseProfiles(new TextDecoder().decode(bytes), FILE_NAME) }
    } catch (error) {
      const aside = join(this.folder, `profiles-damaged-${Date.now()}.json`)
      await rename(this.path, aside)
      return { profiles: [], damage: `${messageOf(error)}. It was set aside as ${aside}: mend it, then import it.` }
    }
  }
}
