/** The table of import settings in an export's README. */
import type { ExportTarget } from '../../engines/shared/target.ts'
import type { Filter } from '../../frame/pass.ts'
import type { ViewParams } from '../../params/view.ts'

/** `as-is` sprites are read with whatever colour lies under zero alpha, and so is a `mask`. */
export function textureSettings(
  target: ExportTarget,
  use: 'sprites' | 'as-is' | 'mask',
  view: ViewParams,
  filter: Filter,
): string[][] {
  const [{ mipmaps }, isMask] = [view.texture, use === 'mask']
  return [
    ['Setting', 'Value'],
    ...target.importSettings({
      isMask,
      spreadsColor: use === 'sprites',
      mipmaps,
      filter: filter === 'trilinear' && !mipmaps ? 'bilinear' : filter,
      colorSpace: view.colorSpace,
    }),
    ...(isMask ? [['Compression', 'None, or a format with alpha; not ETC1']] : []),
  ]
}
