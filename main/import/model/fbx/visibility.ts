/** Which FBX models are hidden: by their Visibility, or in the viewport alone, by Show or by their display layer. */
import type { AssetNode } from '../asset.ts'
import type { FbxGraph } from './graph.ts'
import { linked, type FbxObject } from './objects.ts'
import type { PlacedModels } from './transforms.ts'

/** In the order of the models. Show hides one model. A layer also hides the children that are in no layer of their own. */
export function visibilities(
  { objects, propertiesOf }: FbxGraph,
  models: PlacedModels,
): Pick<AssetNode, 'visible' | 'ignoresHiddenParent' | 'isHiddenInViewport'>[] {
  const layerHides = new Map<FbxObject, boolean>()
  for (const layer of objects.filter(({ subtype }) => subtype === 'DisplayLayer')) {
    const hides = propertiesOf(layer).number('Show', 1) === 0
    for (const model of linked(layer, 'Model')) layerHides.set(model, hides)
  }
  const inHiddenLayer: boolean[] = []
  return [...models].map(([model, { parent, properties }], index) => {
    const isOn = (name: string): boolean => properties.number(name, 1) > 0
    inHiddenLayer[index] = layerHides.get(model) ?? inHiddenLayer[parent] ?? false
    return {
      visible: isOn('Visibility'),
      ignoresHiddenParent: !isOn('Visibility Inheritance'),
      isHiddenInViewport: inHiddenLayer[index] || !isOn('Show'),
    }
  })
}
