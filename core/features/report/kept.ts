/** Runs as the window's history keeps them. */
import { z } from 'zod'
import type { Run } from '../../run/run.ts'

/** JPEG data URLs, by result. */
export const picturesSchema = z.record(z.string(), z.string().startsWith('data:image/jpeg;base64,'))
export type Thumbnails = z.infer<typeof picturesSchema>

export interface Snapshot {
  /** The name of the art or scene. */
  name: string
  run: Run
  /** Only a pinned run has any. */
  pictures?: Thumbnails
}

export const entrySchema = z.object({
  id: z.string(),
  name: z.string(),
  headline: z.string(),
  timeMs: z.number(),
  pinned: z.boolean(),
  bytes: z.number(),
})

/** What a list shows of a run. */
export type HistoryEntry = z.infer<typeof entrySchema>
