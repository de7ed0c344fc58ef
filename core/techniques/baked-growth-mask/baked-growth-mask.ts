/**
 * The plant shadows of Garden Wars: a growth mask in the alpha of the ground's own texture, turned and shifted by the
 * ground's UVs. The mask is flat, so all of a tile's shadow is cast from one height, and it cannot leave its tile.
 */
import type { GardenScene } from '../../scenes/garden/garden.ts'
import { COLORS } from '../shared/colors.ts'
import { drawLayers } from '../shared/mesh/layer.ts'
import { meshSpace, pixelLightAxis } from '../shared/mesh/mesh-space.ts'
import { BAKED_CANNOT_FOLLOW, meshTechnique, USUAL_LOOKS } from '../shared/mesh/mesh-technique.ts'
import { groundRecipe } from './export.ts'
import { growthMaskLayer, growthMaskParams, reviewGrowthMask } from './ground-layer.ts'
import { growthMaskViews } from './mask-view.ts'

export const bakedGrowthMask = meshTechnique({
  id: 'baked',
  title: 'Baked mask',
  summary:
    "The plants' outline is rendered once into the alpha of the ground's texture, and follows their growth, rotation " +
    'and bounce. It cannot stretch under a low sun, leave its tile or fall on anything but the ground.',
  color: COLORS.orange,
  params: growthMaskParams,
  plan: (scene: GardenScene, own) => drawLayers(scene, [growthMaskLayer(scene, scene.objects, own)]),
  review: (scene, { artTurns }) => reviewGrowthMask(scene, scene.objects, 'baked', artTurns),
  maskViews: growthMaskViews,
  cannotFollow: BAKED_CANNOT_FOLLOW,
  usualLooks: USUAL_LOOKS.maskFromAbove,
  search: { spaces: (scene) => [meshSpace(scene, { axes: [pixelLightAxis(scene)] }, true)] },
  export: { as: 'shader', recipe: groundRecipe },
})
