/** The history of runs. Each is a file with a small one beside it, so that listing is quick and two windows never clash. */
import { randomBytes } from 'node:crypto'
import { readdir, readFile, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import { leadProfile } from '../../core/cost/profiles.ts'
import { InputError, within } from '../../core/errors.ts'
import { entrySchema, picturesSchema, type HistoryEntry, type Snapshot } from '../../core/report/kept.ts'
import { parseRun } from '../../core/run/schema.ts'
import { verdictOf } from '../../core/run/verdict.ts'
import { writeOutput } from '../cli/output.ts'

/** Pinned runs have an allowance of their own, so that an afternoon of sliders pushes none out. */
const HISTORY_LIMITS = { runs: 30, bytes: 32 * 2 ** 20 }

const ENTRY = '.entry.json'
const RUN = '.run.json'

export const snapshotSchema = z.object({ name: z.string(), run: z.unknown(), pictures: picturesSchema.optional() })

export class RunStore {
  constructor(
    private readonly folder: string,
    private readonly limits = HISTORY_LIMITS,
  ) {}

  /** Newest first. A damaged entry is passed over. */
  async list(): Promise<HistoryEntry[]> {
    const names = await readdir(this.folder).catch(() => [])
    const read = async (name: string): Promise<HistoryEntry[]> => {
      const entry = entrySchema.parse(JSON.parse(await readFile(join(this.folder, name), 'utf8')))
      return [{ ...entry, id: name.slice(0, -ENTRY.length) }]
    }
    const entries = await Promise.all(
      names.filter((name) => name.endsWith(ENTRY)).map((name) => read(name).catch(() => [])),
    )
    return entries.flat().sort((a, b) => b.timeMs - a.timeMs)
  }

  async keep(snapshot: Snapshot, timeMs = Date.now()): Promise<HistoryEntry> {
    const { name, run, pictures } = snapshot
    const text = JSON.stringify(snapshot)
    const id = `${timeMs}-${randomBytes(4).toString('hex')}`
    const { headline } = verdictOf(run, leadProfile(run.preset))
    const entry = { id, name, headline, timeMs, pinned: pictures !== undefined, bytes: Buffer.byteLength(text) }
    await writeOutput(join(this.folder, id + RUN), text)
    await writeOutput(join(this.folder, id + ENTRY), JSON.stringify(entry))
    let bytes = 0
    for (const [place, kept] of (await this.list()).filter(({ pinned }) => pinned === entry.pinned).entries()) {
      bytes += kept.bytes
      if (place >= this.limits.runs || (place > 0 && bytes > this.limits.bytes)) await this.remove(kept.id)
    }
    return entry
  }

  async read(id: string): Promise<Snapshot> {
    const { run, ...rest } = await readFile(join(this.folder, id + RUN), 'utf8')
      .then((text) => snapshotSchema.parse(JSON.parse(text)))
      .catch(() => {
        throw new InputError('That run is damaged, or is no longer in the history.')
      })
    return { ...rest, run: within('That run cannot be read', () => parseRun(run)) }
  }

  async remove(id: string): Promise<void> {
    for (const ending of [RUN, ENTRY]) await rm(join(this.folder, id + ending), { force: true })
  }
}
