import { InputError } from '../../../core/base/errors.ts'
import { LIMITS } from '../../../core/base/limits.ts'
import { extensionOf } from '../../../core/base/names.ts'
import type { FileSet } from '../file-set.ts'
import { withErrorContext } from '../files.ts'
import type { ModelAsset, ReadOptions } from './asset.ts'
import { MAX_TEXT_BYTES } from './limits.ts'
import { ModelFiles } from './model-files.ts'
import type { Note } from './notes.ts'
import { openGltf } from './gltf/source.ts'

export const DAMAGED_MODEL = 'the model is damaged or malformed'

/** Takes glTF, GLB, FBX or OBJ. Throws an InputError that names the file and the cause. */
export async function readAsset(
  path: string,
  files: FileSet,
  notes: Note[],
  options: ReadOptions = {},
): Promise<ModelAsset> {
  const format = extensionOf(path)
  const { name, bytes } = await files.read(
    path,
    format === 'glb' || format === 'fbx' ? LIMITS.totalBytes : MAX_TEXT_BYTES,
  )
  return withErrorContext(name, DAMAGED_MODEL, async () => {
    if (bytes.length === 0) throw new InputError('the file is empty')
    const named = new ModelFiles(path, files)
    if (format === 'fbx') return (await import('./fbx/fbx.ts')).readFbx(bytes, named, notes)
    if (format === 'obj') return (await import('./obj/obj.ts')).readObj(bytes, named, notes, options)
    return (await import('./gltf/gltf.ts')).readGltf(openGltf(bytes), named, notes, options.takesAll ?? false)
  })
}
