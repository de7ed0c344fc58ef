/**
 * Shadow maps (Williams, 1978). Every caster is drawn again for each map, cascade and cube face, and every receiver's
 * pixel looks the maps up. Edges are as coarse as the maps' texels. The scene's `quality` sets it all.
 */
import type { Finding } from '../../finding.ts'
import { reviewCachedMaps } from '../../lighting/cached-maps.ts'
import { reviewCloseFit } from '../../lighting/close-fit.ts'
import { drawScene, type Shading } from '../../lighting/draw-scene.ts'
import { mapShadow, type SelfShading } from '../../lighting/map-lookup.ts'
import { shadowMapsOf, shadowMapSummaries, type ShadowMapPlan } from '../../lighting/maps.ts'
import { castRefusal, isLit, receiveRefusal } from '../../lighting/rules.ts'
import { group } from '../../preset/declare.ts'
import type { Pass } from '../../render/pass.ts'
import type { MeshScene, SceneObject } from '../../scene/mesh-scene.ts'
import { technique } from '../technique.ts'
import { casterDraws } from './caster.ts'
import { oncePer } from './surface.ts'

export interface RealTimeShadows {
  maps: ShadowMapPlan[]
  /** They draw the maps, and come before the screen's. */
  passes: Pass[]
  shadowOf: NonNullable<Shading['shadowOf']>
}

/** One pass for each target, so that a tiling GPU writes an atlas out once. */
function mapPasses(scene: MeshScene, maps: ShadowMapPlan[]): Pass[] {
  const depthOffset = { factor: scene.quality.bias, units: 0 }
  return [...new Set(maps.map(({ target }) => target))].map((target) => {
    const users = maps.filter((map) => map.target === target)
    const draws = users.flatMap(({ id, views }) =>
      views.map((view) => casterDraws(scene, view, view.casters, { viewport: view.tile, depthOffset, lights: [id] })),
    )
    const name = users.length > 1 ? `shadow atlas of ${users.length} lights` : `shadow map of ${users[0].id}`
    return { name, target, clear: { depth: true }, once: users[0].cached, draws: draws[0].concat(...draws.slice(1)) }
  })
}

function selfShadingOf(scene: MeshScene, object: SceneObject): SelfShading {
  if (castRefusal(scene, object)) return 'not-in-map'
  return isLit(object.surface) ? 'lifted' : 'no-normals'
}

export function realTimeShadows(scene: MeshScene): RealTimeShadows {
  const maps = shadowMapsOf(scene)
  const parts = new Map(maps.map((map) => [map.light, oncePer((self: SelfShading) => mapShadow(scene, map, self))]))
  return {
    maps,
    passes: mapPasses(scene, maps),
    shadowOf: (object, light) =>
      receiveRefusal(scene, object) ? undefined : parts.get(light)?.(selfShadingOf(scene, object)),
  }
}

function review(scene: MeshScene): Finding[] {
  const maps = shadowMapsOf(scene)
  const [first] = maps
  if (!first) return []
  const millimetres = first.views[0].metresPerTexel * 1000
  return [
    {
      code: 'real-time-filter',
      severity: 'info',
      subject: 'real-time',
      message:
        `A texel of ${first.id}'s shadow map spans ${millimetres.toFixed(1)} mm` +
        `${first.light.kind === 'directional' && first.views.length > 1 ? ' in the nearest cascade' : ''}. WebGL 1 has ` +
        'no shadow sampler, so a tap is measured and counted here as up to four samples, where most phones take one.',
    },
    ...reviewCachedMaps(scene, maps),
    ...(first.light.kind === 'directional' ? reviewCloseFit(scene.quality) : []),
  ]
}

export const realTime = technique({
  id: 'real-time',
  title: 'Real-time map',
  summary:
    'Shadow maps drawn every frame: right for any light, on any surface. They draw every caster again, and cost ' +
    'memory and samples.',
  params: group({}),
  plan(scene: MeshScene) {
    const { passes, shadowOf } = realTimeShadows(scene)
    return [...passes, drawScene(scene, { shadowOf })]
  },
  review,
  shadowMaps: shadowMapSummaries,
})
