/** FBX and OBJ, by way of Assimp, which writes them as GLB. */
import { InputError } from '../../../core/errors.ts'
import { toGlb } from '../codecs/assimp.ts'
import type { InputFile } from '../files.ts'
import type { Resources } from './resources.ts'
import { openGltf, type Note, type Source } from './source.ts'

export async function convert(file: InputFile, _resources: Resources, _notes: Note[]): Promise<Source> {
  const glb = await toGlb(file.name, file.bytes, () => undefined)
  if (!glb) throw new InputError('the model is cut off or damaged')
  return openGltf(glb)
}
