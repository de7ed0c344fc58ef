/**
 * A technique for each object, as games ship: real-time shadows for the hero, baked ones for scenery, blobs for a
 * crowd. Each object casts by exactly one technique.
 */
import type { z } from 'zod'
import { oncePer, perObject } from '../../base/cache.ts'
import type { Finding } from '../../base/finding.ts'
import { realTimeShadows } from '../../forward/map-passes.ts'
import { shadowMapSummaries } from '../../forward/maps.ts'
import { castersAmong } from '../../forward/rules.ts'
import { group } from '../../params/declare.ts'
import type { MeshScene, ObjectTechnique, SceneObject } from '../../scene/mesh-scene.ts'
import type { LevelScene } from '../../scenes/level/level.ts'
import { growthMaskLayer, reviewGrowthMask } from '../baked-growth-mask/ground-layer.ts'
import { bakeSteps, maskLayer, maskSizeParam, reviewMask } from '../baked-shadow-mask/baked-shadow-mask.ts'
import { blobLayer, blobSizeParam, reviewBlobs } from '../blob/blob.ts'
import { planarLayer, reviewPlanar } from '../planar/planar.ts'
import { COLORS } from '../shared/colors.ts'
import { reviewFloorOnly } from '../shared/mesh/floor-only.ts'
import { drawLayers, type ShadowLayer } from '../shared/mesh/layer.ts'
import { meshTechnique, prepareFloors, USUAL_LOOKS } from '../shared/mesh/mesh-technique.ts'
import type { Technique } from '../shared/technique.ts'
import { mixedSearch } from './search.ts'

const REAL_TIME_OFF: Finding = {
  code: 'mixed-real-time-off',
  severity: 'warning',
  subject: 'mixed',
  message: 'Real-time shadows are off in this tier, so the objects that name them cast nothing.',
  fix: { text: 'Turn them on', patch: { 'quality.shadows': true } },
}

const groupsOf = perObject((objects: SceneObject[]) => {
  const choiceOf = (object: SceneObject): ObjectTechnique => object.technique ?? 'baked'
  return {
    casting: oncePer((choice: ObjectTechnique) =>
      castersAmong(objects).filter((object) => choiceOf(object) === choice),
    ),
    still: objects.filter((object) => ['baked', 'none'].includes(choiceOf(object))),
    /** Each object as the shadow maps see it: only those set to real-time cast. */
    forMaps: new Map(
      objects.map((object) => [object, choiceOf(object) === 'real-time' ? object : { ...object, castsShadow: false }]),
    ),
  }
})

function sceneForMaps(scene: MeshScene): MeshScene {
  return { ...scene, objects: [...groupsOf(scene.objects).forMaps.values()] }
}

function realTimeLayer(scene: MeshScene): ShadowLayer {
  const { forMaps } = groupsOf(scene.objects)
  const { passes, shadowOf } = realTimeShadows(sceneForMaps(scene))
  return { passes, shadowOf: (object, light) => shadowOf(forMaps.get(object)!, light) }
}

/** How a kind of scene draws and reviews its baked shadows. `still` holds the static objects. */
interface Baker<Params> {
  layer(scene: MeshScene, casters: SceneObject[], still: SceneObject[], params: Params): ShadowLayer
  review(scene: MeshScene, casters: SceneObject[], still: SceneObject[], params: Params): Finding[]
}

/** The part of the technique that the garden and levels share. */
function mixedWith<Params extends { blobSize: number }>(
  params: z.ZodType<Params>,
  baker: Baker<Params>,
): Technique<MeshScene, Params> {
  return {
    id: 'mixed',
    title: 'Mixed',
    summary:
      'Each object casts by the technique that it names, and is baked if it names none: the cost goes where it shows.',
    color: COLORS.yellow,
    params,
    isPerObject: true,
    prepare: prepareFloors,
    plan(scene: MeshScene, own) {
      const { casting, still } = groupsOf(scene.objects)
      return drawLayers(scene, [
        baker.layer(scene, casting('baked'), still, own),
        realTimeLayer(scene),
        planarLayer(scene, casting('planar')),
        blobLayer(scene, casting('blob'), own.blobSize),
      ])
    },
    shadowMaps: (scene) => shadowMapSummaries(sceneForMaps(scene)),
    review(scene, own) {
      const { casting, still } = groupsOf(scene.objects)
      return [
        ...baker.review(scene, casting('baked'), still, own),
        ...(scene.quality.shadows || casting('real-time').length === 0 ? [] : [REAL_TIME_OFF]),
        ...reviewPlanar(scene, casting('planar'), 'mixed'),
        ...reviewBlobs(scene, casting('blob'), own.blobSize, 'mixed'),
      ]
    },
  }
}

const EXPORT_HINT = 'Export each technique that its objects name.'

function exportSteps(exportable: string[]): string {
  return `export each technique that its objects name into a folder of its own, with --technique ${exportable.join(' or ')}`
}

const overShadowMask = mixedWith(group({ maskSize: maskSizeParam, blobSize: blobSizeParam }), {
  layer: (scene, casters, still, { maskSize }) => maskLayer(scene, { casters, still, size: maskSize }),
  review: (scene, casters, still, { maskSize }) =>
    reviewMask(scene, { casters, still, size: maskSize }, 'mixed', 'mixed.maskSize'),
})

export const mixedLevel = meshTechnique({
  ...overShadowMask,
  review: (scene: LevelScene, own) => [...overShadowMask.review!(scene, own), ...reviewFloorOnly(scene, 'mixed')],
  usualLooks: USUAL_LOOKS.mixed,
  search: mixedSearch,
  export: {
    as: 'by-hand',
    hint: EXPORT_HINT,
    advice: ({ maskSize }, target, exportable) =>
      `${exportSteps(exportable)}. For the baked objects, ${bakeSteps(target, maskSize)}`,
  },
})

/** The tiles on which these casters grow. A plant's id and its tile's planting key are both the crop's name. */
function plantedWith(casters: SceneObject[], still: SceneObject[]): SceneObject[] {
  const crops = new Set(casters.map(({ id }) => id))
  return still.filter(({ planting }) => planting && crops.has(planting.key))
}

export const mixedGarden = meshTechnique({
  ...mixedWith(group({ blobSize: blobSizeParam }), {
    layer: (scene, casters, still) => growthMaskLayer(scene, plantedWith(casters, still)),
    review: (scene, casters, still) => reviewGrowthMask(scene, plantedWith(casters, still), 'mixed'),
  }),
  usualLooks: USUAL_LOOKS.mixedFromAbove,
  search: { spaces: () => "The tuner does not choose a technique for each crop. Set the garden's, and compare." },
  export: { as: 'by-hand', hint: EXPORT_HINT, advice: (_params, _target, exportable) => exportSteps(exportable) },
})
