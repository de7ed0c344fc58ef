import { z } from 'zod'
import { extensionOf } from '../base/names.ts'
import { SETTINGS_EXTENSIONS } from '../formats/extensions.ts'

/** A file or folder of art. The path is relative to the file that holds the reference. */
export const assetRefSchema = z.strictObject({
  path: z
    .string()
    .min(1)
    .overwrite((path) => path.replaceAll('\\', '/'))
    // Merely opening a share's path makes Windows send the user's credentials to it.
    .refine(
      (path) => !/^(\/\/|\/\?\?\/|[a-z][\w+.-]+:\/\/)/i.test(path),
      'expected a local path, not a URL or a network share',
    ),
  sha256: z.string().optional(),
  isArt: z
    .literal(true)
    .optional()
    .describe('It is part of a level, although it has the extension of a settings file.'),
})

export type AssetRef = z.infer<typeof assetRefSchema>

export function isSettingsFile({ path, isArt }: AssetRef): boolean {
  return !isArt && SETTINGS_EXTENSIONS.includes(extensionOf(path))
}
