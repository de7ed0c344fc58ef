/** Converts FBX and OBJ to glTF. */
import { readFbx } from './fbx/fbx.ts'
import type { ModelFiles } from './model-files.ts'
import { readObj } from './obj/obj.ts'
import type { ModelSource, Note } from './source.ts'

export async function convert(
  format: string,
  bytes: Buffer,
  resources: ModelFiles,
  notes: Note[],
): Promise<ModelSource> {
  return format === 'obj' ? readObj(bytes, resources, notes) : readFbx(bytes, notes)
}
