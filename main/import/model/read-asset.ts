import { InputError } from '../../../core/base/errors.ts'
import { LIMITS } from '../../../core/base/limits.ts'
import { extensionOf } from '../../../core/base/names.ts'
import type { FileSet } from '../file-set.ts'
import { withErrorContext } from '../files.ts'
import type { ModelAsset } from './asset.ts'
import { MAX_TEXT_BYTES } from './limits.ts'
import { ModelFiles } from './model-files.ts'
import { openGltf, type Note } from './source.ts'

export const DAMAGED_MODEL = 'the model is damaged or malformed'

/**
 * Takes glTF, GLB, FBX or OBJ. Throws an InputError that names the file and the cause. With `takesAll`, a glTF gives
 * every node, in its scene or not.
 */
export async function readAsset(path: string, files: FileSet, notes: Note[], takesAll = false): Promise<ModelAsset> {
  const format = extensionOf(path)
  const { name, bytes } = await files.read(
    path,
    format === 'glb' || format === 'fbx' ? LIMITS.totalBytes : MAX_TEXT_BYTES,
  )
  return withErrorContext(name, DAMAGED_MODEL, async () => {
    if (bytes.length === 0) throw new InputError('the file is empty')
    const named = new ModelFiles(path, files)
    if (format === 'fbx') return (await import('./fbx/fbx.ts')).readFbx(bytes, named, notes)
    if (format === 'obj') return (await import('./obj/obj.ts')).readObj(bytes, named, notes)
    return (await import('./gltf.ts')).readGltf(openGltf(bytes), named, notes, takesAll)
  })
}
