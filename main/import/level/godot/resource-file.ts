/** Decodes a Godot project's own files. */
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import { extensionOf } from '../../../../core/base/names.ts'
import { readBinaryResource } from '../../../../core/formats/levels/godot/binary.ts'
import { readConfig, readTextResource, type Config } from '../../../../core/formats/levels/godot/text.ts'
import type { ResourceFile } from '../../../../core/formats/levels/godot/variant.ts'
import { withErrorContext, type InputFile } from '../../files.ts'

const TEXT_EXTENSIONS = ['tscn', 'tres', 'escn']
const BINARY_EXTENSIONS = ['scn', 'res', 'mesh', 'material', 'meshlib', 'multimesh', 'anim', 'atlastex']

export function isTextResource(path: string): boolean {
  return TEXT_EXTENSIONS.includes(extensionOf(path))
}

export function isBinaryResource(path: string): boolean {
  return BINARY_EXTENSIONS.includes(extensionOf(path))
}

export function decodeResource({ name, bytes }: InputFile): Promise<ResourceFile> {
  return withErrorContext(name, 'the file is damaged', () =>
    isBinaryResource(name) ? readBinaryResource(bytes) : readTextResource(legacyHookDecode(bytes)),
  )
}

export function decodeConfig({ name, bytes }: InputFile): Promise<Config> {
  return withErrorContext(name, 'the file is damaged', () => readConfig(legacyHookDecode(bytes)))
}
