/** FBX 6 and 7, binary or text. */
import type { AssetNode, ModelAsset } from '../asset.ts'
import type { ModelFiles } from '../model-files.ts'
import type { Note } from '../notes.ts'
import { readGraph } from './graph.ts'
import { lightsAndCameras } from './lights-and-cameras.ts'
import { meshesOf } from './meshes.ts'
import { linked } from './objects.ts'
import { placeModels, worldFromFile } from './transforms.ts'
import { visibilities } from './visibility.ts'

const JOINTS = ['LimbNode', 'Limb', 'Root']

export function readFbx(bytes: Buffer, files: ModelFiles, notes: Note[]): ModelAsset {
  const graph = readGraph(bytes)
  const models = placeModels(graph)
  const meshes = meshesOf(graph, models, files, notes)
  const views = lightsAndCameras(graph, models, notes)
  const visibility = visibilities(graph, models)
  const nodes = [...models].map(([model, { parent, parentFromNode, world, pivot }], index): AssetNode => ({
    name: model.name,
    parent,
    parentFromNode,
    worldFromNode: world,
    pivot,
    scale: graph.propertiesOf(model).triple('Lcl Scaling', 1),
    ...visibility[index],
    isAnimated: graph.animated.has(model),
    isJoint: JOINTS.includes(model.subtype),
    isLodGroup: linked(model, 'NodeAttribute', 'LodGroup').length > 0,
    mesh: meshes.get(model),
    ...views.get(model),
  }))
  return { nodes, worldFromFile: worldFromFile(graph.settings) }
}
