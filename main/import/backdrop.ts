/** The screenshot that a sprite scene is drawn over. */
import { basename, resolve } from 'node:path'
import { InputError } from '../../core/base/errors.ts'
import type { Finding } from '../../core/base/finding.ts'
import type { Image } from '../../core/base/image.ts'
import { LIMITS } from '../../core/base/limits.ts'
import type { AssetRef } from '../../core/preset/asset.ts'
import type { Preset } from '../../core/preset/preset.ts'
import { portablePath } from '../paths.ts'
import { hashed, kindOf, readInput, type HashedFile } from './files.ts'
import { openImage } from './image.ts'
import type { PresetSource } from './inputs.ts'

export interface OpenedBackdrop {
  image?: Image
  ref?: AssetRef
  files: HashedFile[]
  findings: Finding[]
}

/**
 * Opens the image `named`, relative to `folder`, or else the preset's backdrop. No figure depends on a backdrop, so a
 * preset still opens if its own is missing.
 */
export async function openBackdrop(
  { scene, backdrop: saved }: Preset,
  source: PresetSource | undefined,
  named: string | undefined,
  folder: string,
): Promise<OpenedBackdrop> {
  const path = named === undefined ? saved && resolve(source!.folder, saved.path) : resolve(folder, named)
  if (path === undefined) return { files: [], findings: [] }
  const subject = basename(path)
  if (scene !== 'sprites') throw new InputError(`${subject}: only sprites are drawn over a backdrop`)
  const note = (code: string, message: string): Finding[] => [{ code, severity: 'info', subject, message }]
  const relative = portablePath(folder, path)
  if (named === undefined && !(await kindOf(path))) {
    const findings = note('backdrop-missing', "The preset's backdrop is not there, so the background colour shows.")
    return { ref: { ...saved, path: relative }, files: [], findings }
  }
  const file = await readInput(path, LIMITS.totalBytes)
  const { sha256 } = hashed(file)
  const changed = named === undefined && (saved?.sha256 ?? sha256) !== sha256
  return {
    image: await (await openImage(file)).decode(),
    ref: { path: relative, sha256 },
    files: [{ path, sha256 }],
    findings: changed ? note('backdrop-changed', 'This is not the backdrop that the preset was saved with.') : [],
  }
}
