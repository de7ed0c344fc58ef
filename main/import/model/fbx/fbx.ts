/** FBX 2011 and later, binary or text. */
import { GltfBuilder } from '../gltf-builder.ts'
import type { Note, ModelSource } from '../source.ts'
import { readGraph } from './graph.ts'
import { addLightsAndCameras } from './lights-and-cameras.ts'
import { addMeshes } from './meshes.ts'
import { placeModels } from './transforms.ts'

export function readFbx(bytes: Buffer, notes: Note[]): ModelSource {
  const graph = readGraph(bytes)
  const models = placeModels(graph, notes)
  const builder = new GltfBuilder()
  addMeshes(graph, models, builder, notes)
  addLightsAndCameras(graph, models, builder, notes)
  return builder.source()
}
