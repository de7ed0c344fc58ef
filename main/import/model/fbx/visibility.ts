/** Which FBX models are hidden: by their Visibility, by Show, or by their display layer. */
import type { AssetNode } from '../asset.ts'
import type { FbxGraph } from './graph.ts'
import { linked, type FbxObject } from './objects.ts'
import type { PlacedModels } from './transforms.ts'

/**
 * In the order of the models. Show hides one model alone. Visibility hides the children that inherit it too, and a layer
 * those that are in no layer of their own.
 */
export function visibilities(
  { objects, propertiesOf }: FbxGraph,
  models: PlacedModels,
): Pick<AssetNode, 'visible' | 'ignoresHiddenParent'>[] {
  const layerHides = new Map<FbxObject, boolean>()
  for (const layer of objects.filter(({ subtype }) => subtype === 'DisplayLayer')) {
    const hides = propertiesOf(layer).number('Show', 1) === 0
    for (const model of linked(layer, 'Model')) layerHides.set(model, hides)
  }
  const passedOn: { byVisibility: boolean; byLayer: boolean }[] = []
  return [...models].map(([model, { parent, properties }]) => {
    const [isOff, isUnshown, standsAlone] = ['Visibility', 'Show', 'Visibility Inheritance'].map(
      (name) => properties.number(name, 1) <= 0,
    )
    const above = parent < 0 || standsAlone ? undefined : passedOn[parent]
    const [byVisibility, byLayer] = [above?.byVisibility ?? false, !layerHides.has(model) && (above?.byLayer ?? false)]
    const isInHiddenLayer = layerHides.get(model) ?? false
    passedOn.push({ byVisibility: byVisibility || isOff, byLayer: byLayer || isInHiddenLayer })
    return { visible: !(isOff || isUnshown || isInHiddenLayer), ignoresHiddenParent: !(byVisibility || byLayer) }
  })
}
