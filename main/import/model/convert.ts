/** Converts FBX and OBJ to glTF. */
import type { Image } from '../../../core/base/image.ts'
import { someOf } from '../../../core/base/names.ts'
import type { Model } from '../../../core/scene/model.ts'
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

function hasHoles({ data }: Image): boolean {
  let holes = 0
  for (let i = 3; i < data.length; i += 4) if (data[i] < 128) holes++
  return holes > 0 && holes < data.length / 4
}

/**
 * In FBX and OBJ a texture replaces the base colour, and there is no alpha mode. So textured materials are made white,
 * and those whose texture has holes become cutouts.
 */
export function settleMaterials({ materials, images }: Model, notes: Note[]): void {
  const holed = images.map(hasHoles)
  const cutouts: string[] = []
  for (const material of materials) {
    if (!material.texture) continue
    material.baseColor.fill(1, 0, 3)
    if (material.alpha !== 'opaque' || !holed[material.texture.image]) continue
    material.alpha = 'cutout'
    cutouts.push(material.name)
  }
  if (cutouts.length === 0) return
  const message = `The file has no alpha modes. Materials whose texture has holes are taken as cutouts: ${someOf(cutouts)}.`
  notes.push({ code: 'cutout-assumed', severity: 'info', message })
}
