/** The sprites of one Unity texture, by the fileIDs that scenes and sprite atlases name them with. */
import { LIMITS } from '../../core/base/limits.ts'
import { checkFrames } from '../../core/formats/atlas/check.ts'
import { NotAnAtlas, type UnitySprite } from '../../core/formats/atlas/descriptor.ts'
import { openDescriptor } from './descriptor.ts'
import type { FileSet } from './file-set.ts'
import { withErrorContext } from './files.ts'
import type { OpenImage } from './image.ts'
import type { LooseFrame } from './loose.ts'

export type SheetSprite = LooseFrame & UnitySprite

/** Empty for a texture that is not imported as sprites. Throws an InputError that names the file. */
export async function sheetSprites(
  path: string,
  files: FileSet,
  open: (path: string) => Promise<OpenImage>,
): Promise<SheetSprite[]> {
  const meta = await files.read(`${path}.meta`, LIMITS.descriptorBytes)
  const opened = await openDescriptor(meta).catch((error: unknown) => {
    if (!(error instanceof NotAnAtlas)) throw error
  })
  const sprites = opened?.descriptor.unitySprites
  if (!sprites) return []
  const image = await open(path)
  const { frames } = await withErrorContext(meta.name, 'the descriptor is malformed', () =>
    checkFrames(opened.descriptor, meta.name, [{ name: image.file.name, size: image.size }]),
  )
  return frames.flatMap((frame, index) => (frame ? { ...sprites[index], image, frame } : []))
}
