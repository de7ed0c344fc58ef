/** A browser hides file paths from a page, so the page uploads the files, each named by its path within the drop. */
import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import type { Preset } from '../../core/preset/preset.ts'
import { scratchFolder, writeScratch } from '../disk/scratch.ts'
import { partsOf } from './save.ts'

export type Upload = [name: string, file: File][]

/** Enough for the open art and for engine settings that were uploaded after it. */
const MAX_KEPT = 3

/** `work` gets a scratch folder with the files, and the files and folders at its top. */
export async function onDisk<Value>(
  upload: Upload,
  work: (folder: string, roots: string[]) => Promise<Value>,
): Promise<Value> {
  const copy = scratchFolder()
  try {
    const roots = new Set<string>()
    for (const [name, file] of upload) {
      const parts = partsOf(name)
      await writeScratch(join(copy, ...parts), new Uint8Array(await file.arrayBuffer()))
      roots.add(join(copy, parts[0]))
    }
    return await work(copy, [...roots])
  } finally {
    await rm(copy, { recursive: true, force: true })
  }
}

/** The latest uploads stay in memory, so that their art can still be saved or shared. */
export class Uploads {
  private kept: Upload[] = []

  keep(upload: Upload): void {
    this.kept = [upload, ...this.kept].slice(0, MAX_KEPT)
  }

  /** `work` gets the scratch folder that the preset's paths are relative to, if its art was uploaded. */
  withArtOf<Value>(
    { inputs }: Pick<Preset, 'inputs'>,
    work: (scratchFolder?: string) => Promise<Value>,
  ): Promise<Value> {
    const top = inputs.at(0)?.path.split('/')[0]
    const upload = this.kept.find((files) => files.some(([name]) => partsOf(name)[0] === top))
    return upload ? onDisk(upload, work) : work()
  }
}
