/** Turns a model file into plain data. */
import type { Material } from '@gltf-transform/core'
import { InputError } from '../../../core/errors.ts'
import type { OnOpenProgress } from '../../../core/api/messages.ts'
import type { Finding } from '../../../core/finding.ts'
import { LIMITS } from '../../../core/formats/limits.ts'
import { extensionOf, stemOf } from '../../../core/formats/names.ts'
import type { Model } from '../../../core/scene/model.ts'
import { blaming, readInput, type HashedFile } from '../files.ts'
import { readDocument } from './document.ts'
import { checkCount, TEXT_BYTES } from './limits.ts'
import { convertMaterials, slotsOf, type Look } from './materials.ts'
import { buildObjects, drawnNodes } from './objects.ts'
import { camerasOf, lightsOf, placeNodes } from './placement.ts'
import { Resources } from './resources.ts'
import { openGltf, type Note, type Source } from './source.ts'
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
  source: Source,
  resources: Resources,
  notes: Note[],
  onProgress: OnOpenProgress,
): Promise<Omit<Model, 'name'>> {
  const during = (stage: string, from: number, to: number) => (done: number) =>
    onProgress({ stage, fraction: from + (to - from) * done })
  onProgress({ stage: 'Unpacking meshes', fraction: 0.15 })
  const { document, buffers } = await readDocument(source, resources)
  const placement = placeNodes(source.json, document)
  const drawn = drawnNodes(placement, notes)
  const lights = lightsOf(placement)
  checkCount('lights', lights.length)

  const plain = document.createMaterial('default')
  const used = new Set<Material>()
  for (const { primitives } of drawn) for (const primitive of primitives) used.add(primitive.getMaterial() ?? plain)
  const textures = document.getRoot().listTextures()
  const wanted = new Map<number, boolean>()
  for (const material of used) {
    for (const [role, slot] of Object.entries(slotsOf(material))) {
      if (slot) wanted.set(textures.indexOf(slot.texture), role !== 'normal')
    }
  }
  const imageSource = { json: source.json, buffers, resources }
  const read = await readImages(wanted, imageSource, notes, during('Decoding textures', 0.4, 0.75))
  const decoded = new Map([...read].map(([index, image]) => [textures[index], image]))
  const { materials, images, looks } = convertMaterials([...used], decoded, notes)

  const lookOf = (material: Material | null): Look => looks.get(material ?? plain)!
  const objects = await buildObjects(drawn, placement, lookOf, during('Building meshes', 0.75, 1))
  return { ...objects, materials, images, lights, cameras: camerasOf(placement) }
}

/** Takes glTF, GLB, FBX or OBJ. Throws an InputError that names the file and the cause. */
export async function importModel(path: string, onProgress: OnOpenProgress = () => {}): Promise<ImportedModel> {
  const format = extensionOf(path)
  const isConverted = format === 'fbx' || format === 'obj'
  onProgress({ stage: 'Reading the model', fraction: 0 })
  const file = await readInput(path, isConverted ? TEXT_BYTES : LIMITS.totalBytes)
  return blaming(file.name, 'the model is damaged or malformed', async () => {
    if (file.bytes.length === 0) throw new InputError('the file is empty')
    const resources = new Resources(file)
    const notes: Note[] = []
    if (isConverted) onProgress({ stage: `Converting ${format.toUpperCase()}`, fraction: 0.05 })
    const converter = isConverted ? await import('./convert.ts') : undefined
    const source = converter ? await converter.convert(format, file.bytes, resources, notes) : openGltf(file.bytes)
    const model = { name: stemOf(file.name), ...(await build(source, resources, notes, onProgress)) }
    converter?.settleMaterials(model, notes)
    const findings = notes.map((note) => ({ ...note, subject: file.name }))
    return { model, findings, format, files: [...resources.files.values()] }
  })
}
