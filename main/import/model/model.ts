/** Turns a model file into plain data. */
import type { Material } from '@gltf-transform/core'
import { InputError } from '../../../core/base/errors.ts'
import type { Finding } from '../../../core/base/finding.ts'
import { LIMITS } from '../../../core/base/limits.ts'
import { extensionOf, stemOf } from '../../../core/base/names.ts'
import type { OnOpenProgress } from '../../../core/features/api/messages.ts'
import type { Model } from '../../../core/scene/model.ts'
import { readInput, withErrorContext, type HashedFile } from '../files.ts'
import { checkJson, readDocument } from './document.ts'
import { camerasOf, lightsOf } from './lights-and-cameras.ts'
import { MAX_TEXT_BYTES } from './limits.ts'
import { convertMaterials, slotsOf, type MaterialBinding } from './materials.ts'
import { ModelFiles } from './model-files.ts'
import { buildObjects, drawnNodes, statedTriangles } from './objects.ts'
import { placeNodes } from './placement.ts'
import { openGltf, type ModelSource, type Note } from './source.ts'
import { readImages } from './textures.ts'

export interface ImportedModel {
  model: Model
  findings: Finding[]
  /** `gltf`, `glb`, `fbx` or `obj`. */
  format: string
  /** Every file that the model was made from, by absolute path. */
  files: HashedFile[]
}

async function build(
  source: ModelSource,
  resources: ModelFiles,
  notes: Note[],
  onProgress: OnOpenProgress,
): Promise<Omit<Model, 'name'>> {
  const during = (stage: string, from: number, to: number) => (done: number) =>
    onProgress({ stage, fraction: from + (to - from) * done })
  const { json } = source
  const extensions = checkJson(json)
  const placement = placeNodes(json)
  const drawn = drawnNodes(json, placement, notes)
  const lights = lightsOf(json, placement)

  onProgress({ stage: 'Unpacking meshes', fraction: 0.15 })
  const { document, buffers } = await readDocument(source, extensions, resources)
  const root = document.getRoot()
  const meshes = root.listMeshes()
  const primitives = new Map(
    [...new Set(drawn.map(({ mesh }) => mesh))].map((mesh) => [
      mesh,
      meshes[mesh].listPrimitives().filter((_, i) => statedTriangles(json.meshes![mesh].primitives[i], json) > 0),
    ]),
  )
  const plain = document.createMaterial('default')
  const used = new Set([...primitives.values()].flat().map((primitive) => primitive.getMaterial() ?? plain))
  const textures = root.listTextures()
  const imageOf = new Map(textures.map((texture, index) => [texture, index]))
  const wanted = new Map<number, boolean>()
  for (const material of used) {
    for (const [role, slot] of Object.entries(slotsOf(material))) {
      if (slot) wanted.set(imageOf.get(slot.texture)!, role !== 'normal')
    }
  }
  const imageSource = { json, buffers, resources }
  const read = await readImages(wanted, imageSource, notes, during('Decoding textures', 0.4, 0.75))
  const decoded = new Map([...read].map(([index, image]) => [textures[index], image]))
  const { materials, images, looks } = convertMaterials([...used], decoded, notes)

  const lookOf = (material: Material | null): MaterialBinding => looks.get(material ?? plain)!
  const unpacked = { json, accessors: root.listAccessors(), primitives }
  const objects = await buildObjects(drawn, unpacked, placement, lookOf, during('Building meshes', 0.75, 1))
  return { ...objects, materials, images, lights, cameras: camerasOf(json, placement) }
}

/** Takes glTF, GLB, FBX or OBJ. Throws an InputError that names the file and the cause. */
export async function importModel(path: string, onProgress: OnOpenProgress = () => {}): Promise<ImportedModel> {
  const format = extensionOf(path)
  const isConverted = format === 'fbx' || format === 'obj'
  onProgress({ stage: 'Reading the model', fraction: 0 })
  const file = await readInput(path, format === 'glb' ? LIMITS.totalBytes : MAX_TEXT_BYTES)
  return withErrorContext(file.name, 'the model is damaged or malformed', async () => {
    if (file.bytes.length === 0) throw new InputError('the file is empty')
    const resources = new ModelFiles(file)
    const notes: Note[] = []
    if (isConverted) onProgress({ stage: `Converting ${format.toUpperCase()}`, fraction: 0.05 })
    const converter = isConverted ? await import('./convert.ts') : undefined
    const source = converter ? await converter.convert(format, file.bytes, resources, notes) : openGltf(file.bytes)
    const model = { name: stemOf(file.name), ...(await build(source, resources, notes, onProgress)) }
    converter?.settleMaterials(model, notes)
    const findings = notes.map((note) => ({ ...note, subject: file.name }))
    return { model, findings, format, files: resources.hashes() }
  })
}
