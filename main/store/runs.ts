/**
 * The history of runs. Each has a file and a small index file, so that listing is quick and two windows never clash.
 */
import { randomBytes } from 'node:crypto'
import { existsSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { checked } from '../../core/base/checked.ts'
import { InputError, messageOf } from '../../core/base/errors.ts'
import { parseJson } from '../../core/base/json.ts'
import { MIB } from '../../core/base/units.ts'
import { leadProfile } from '../../core/cost/profiles.ts'
import { entrySchema, picturesSchema, type HistoryEntry, type Snapshot } from '../../core/features/report/kept.ts'
import { parseRun } from '../../core/run/schema.ts'
import { verdictOf } from '../../core/run/verdict.ts'
import { writeAll, writingTo } from '../disk/write.ts'
import { setAside, storedText, type Notify } from './folder.ts'

/** The limits apply to pinned and unpinned runs separately, so that automatic runs never evict a pinned one. */
const HISTORY_LIMITS = { runs: 30, bytes: 32 * MIB }

const ENTRY = '.entry.json'
const RUN = '.run.json'

export const snapshotSchema = z.object({
  name: z.string(),
  run: z.unknown().transform((value) => parseRun(value)),
  pictures: picturesSchema.optional(),
})

/** An id starts with its run's time. */
function entryOf(id: string, { name, run, pictures }: Snapshot, text: string): HistoryEntry {
  const { headline } = verdictOf(run, leadProfile(run.preset))
  const timeMs = Number.parseInt(id) || 0
  return { id, name, headline, timeMs, pinned: pictures !== undefined, bytes: Buffer.byteLength(text) }
}

export class RunStore {
  constructor(
    private readonly tell: Notify,
    private readonly folder: string,
    private readonly limits = HISTORY_LIMITS,
  ) {}

  /** Newest first. */
  list(): HistoryEntry[] {
    const names = existsSync(this.folder) ? readdirSync(this.folder) : []
    const ids = names.filter((name) => name.endsWith(RUN)).map((name) => name.slice(0, -RUN.length))
    return ids.flatMap((id) => this.entry(id) ?? []).sort((a, b) => b.timeMs - a.timeMs)
  }

  keep(snapshot: Snapshot, timeMs = Date.now()): HistoryEntry {
    const text = JSON.stringify(snapshot)
    const entry = entryOf(`${timeMs}-${randomBytes(4).toString('hex')}`, snapshot, text)
    writeAll([
      [this.pathOf(entry.id, RUN), text],
      [this.pathOf(entry.id, ENTRY), JSON.stringify(entry)],
    ])
    const alike = this.list().filter(({ pinned }) => pinned === entry.pinned)
    let bytes = 0
    for (const [place, kept] of alike.entries()) {
      bytes += kept.bytes
      if (place >= this.limits.runs || (place > 0 && bytes > this.limits.bytes)) this.remove(kept.id)
    }
    return entry
  }

  /** A damaged run is set aside, and the error says where. */
  read(id: string): Snapshot {
    const path = this.pathOf(id, RUN)
    if (!existsSync(path)) throw new InputError('That run is no longer in the history.')
    try {
      return checked(snapshotSchema, parseJson(storedText(path)))
    } catch (error) {
      const message = setAside(path, 'A run in your history', error)
      this.remove(id)
      throw new InputError(message)
    }
  }

  remove(id: string): void {
    for (const path of [this.pathOf(id, RUN), this.pathOf(id, ENTRY)])
      writingTo(path, () => rmSync(path, { force: true }))
  }

  private pathOf(id: string, ending: string): string {
    return join(this.folder, id + ending)
  }

  /** The small file is only an index, so where it is lost or damaged the run stands in for it. */
  private entry(id: string): HistoryEntry | undefined {
    try {
      return { ...entrySchema.parse(parseJson(storedText(this.pathOf(id, ENTRY)))), id }
    } catch {
      try {
        const snapshot = this.read(id)
        return entryOf(id, snapshot, JSON.stringify(snapshot))
      } catch (error) {
        this.tell(messageOf(error))
        return undefined
      }
    }
  }
}
