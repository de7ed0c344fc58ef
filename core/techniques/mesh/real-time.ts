/**
 * A shadow map (Williams, 1978) with percentage-closer filtering (Reeves, Salesin and Cook, 1987). Every caster is
 * drawn again from the light, and every receiver's pixel looks the map up. Edges are as coarse as the map's texels.
 */
import { mat4 } from 'gl-matrix'
import { z } from 'zod'
import type { Finding } from '../../finding.ts'
import { group, param } from '../../preset/declare.ts'
import { screenPass } from '../../render/frame.ts'
import type { Pass, Target } from '../../render/pass.ts'
import type { Projection } from '../../lighting/sight.ts'
import type { Light, MeshScene, Surface } from '../../scene/mesh-scene.ts'
import { technique } from '../technique.ts'
import casterFragment from './caster.frag.glsl?raw'
import casterVertex from './caster.vert.glsl?raw'
import { boxAround, clipFromBox, lookingAlong } from './frustum.ts'
import receiverFragment from './shadow-map.frag.glsl?raw'
import receiverVertex from './shadow-map.vert.glsl?raw'
import {
  drawOf,
  oncePer,
  opaqueMaterial,
  PLACEMENT,
  placementUniforms,
  programOf,
  shadowSlope,
  surfaceMaterial,
  unshadowedMaterials,
  type Receiving,
} from './surface.ts'

const params = group({
  mapSize: param(z.literal([256, 512, 1024, 2048, 4096]).default(2048), {
    title: 'Map size',
    description: 'The side of the shadow map. Larger is sharper, and costs memory and bandwidth.',
    unit: 'texels',
  }),
  taps: param(z.literal([1, 4, 9, 16]).default(4), {
    title: 'Filter taps',
    description: "1 is a hard shadow. 4, 9 and 16 are soft, at the tap counts of URP's Low, Medium and High.",
  }),
  bias: param(z.number().min(0).max(8).default(1), {
    title: 'Bias',
    description:
      'For objects that both cast and receive. 1 follows the map size and the filter; less lets them stripe ' +
      'themselves, and more detaches their shadows.',
    step: 0.1,
    slider: [0, 3],
  }),
})

type RealTimeParams = z.infer<typeof params>

const DEPTH_STEPS = 2 ** 16
/** Metres of depth for each metre across the map. It clears any face that is tilted up to 54° from the light. */
const LEAST_BIAS_SLOPE = 2

interface LightView extends Projection {
  /** The longer side of a texel. */
  metresPerTexel: number
  depthMetres: number
}

/** How far from a point, along each axis, lies the farthest texel centre that its filter reads. */
function filterReachTexels(taps: number): number {
  return (Math.sqrt(taps) + 1) / 2
}

/** Across the light, the casters and no more. Along it, the receivers too, whose depths have to be in range. */
function fitLight({ objects }: MeshScene, light: Light, { mapSize, taps }: RealTimeParams): LightView {
  const viewFromWorld = lookingAlong(light.direction)
  const [box, receivers] = (['castsShadow', 'receivesShadow'] as const).map((flag) =>
    boxAround(
      objects.filter((object) => object[flag]).map(({ bounds }) => bounds),
      viewFromWorld,
    ),
  )
  // Lookups clamp, so a border that nothing is drawn on leaves all beyond the map lit.
  const borderTexels = Math.ceil(filterReachTexels(taps))
  const texelSides = [0, 1].map((axis) => (box.max[axis] - box.min[axis]) / (mapSize - 2 * borderTexels))
  texelSides.forEach((side, axis) => {
    box.min[axis] -= borderTexels * side
    box.max[axis] += borderTexels * side
  })
  box.min[2] = Math.min(box.min[2], receivers.min[2])
  return {
    viewFromWorld,
    clipFromView: clipFromBox(box),
    metresPerTexel: Math.max(...texelSides),
    depthMetres: box.max[2] - box.min[2],
  }
}

/** The most that a sloping surface's own depth can differ across the filter, and a step of the depth format. */
function selfShadowBiasMetres(light: Light, view: LightView, { taps, bias }: RealTimeParams): number {
  const slope = Math.max(LEAST_BIAS_SLOPE, Math.hypot(...shadowSlope(light)))
  return bias * (slope * filterReachTexels(taps) * view.metresPerTexel + view.depthMetres / DEPTH_STEPS)
}

function mapFromWorld(view: LightView, mapSize: number, biasMetres: number): mat4 {
  const half = mapSize / 2
  const matrix = mat4.fromTranslation(mat4.create(), [half - 0.5, half - 0.5, 0.5 - biasMetres / view.depthMetres])
  mat4.scale(matrix, matrix, [half, half, 0.5])
  mat4.multiply(matrix, matrix, view.clipFromView)
  return mat4.multiply(matrix, matrix, view.viewFromWorld)
}

/** A square of taps one texel apart, written out as engines do. */
function filterSource(taps: number): string {
  const side = Math.sqrt(taps)
  const lookups = Array.from({ length: taps }, (_, tap) => {
    const offset = [tap % side, Math.floor(tap / side)].map((step) => step - (side - 1) / 2)
    const shift = offset.some(Boolean) ? ` + vec2(${offset.map((texels) => texels.toFixed(1)).join(', ')})` : ''
    return `pcfTap(vMapCoord.xy${shift}, vMapCoord.z)`
  })
  return `${receiverFragment}
vec3 shaded(vec3 color) {
  float hidden = ${lookups.join('\n    + ')};
  return mix(color, shadow.rgb, hidden * shadow.a);
}
`
}

function shadowMapOf(side: number): Target {
  const size = { width: side, height: side }
  return {
    kind: 'target',
    key: `shadow map ${side}`,
    ...size,
    color: null,
    depthBits: 16,
    filter: 'nearest',
    storage: { ...size, format: 'depth16', hasAlpha: false, mipmaps: false },
  }
}

function casterPass(scene: MeshScene, view: LightView, target: Target): Pass {
  const materialOf = oncePer((surface: Surface) => {
    const name = surface.foliage ? 'foliage caster' : 'caster'
    const program = programOf(name, { FOLIAGE: surface.foliage }, [...PLACEMENT, casterVertex], [casterFragment])
    return opaqueMaterial(surface, program, placementUniforms(scene, view))
  })
  const casters = scene.objects.filter((object) => object.castsShadow)
  const draws = casters.map((object) => drawOf(object, materialOf(object.surface)))
  return { name: 'shadow map', target, clear: { depth: true }, draws }
}

function plan(scene: MeshScene, own: RealTimeParams): Pass[] {
  const [light] = scene.lights
  const view = fitLight(scene, light, own)
  const shadowMap = shadowMapOf(own.mapSize)
  const fragment = filterSource(own.taps)
  const receiving = (biasMetres: number): Receiving => ({
    name: 'shadow map',
    vertex: receiverVertex,
    fragment,
    uniforms: {
      shadowMap,
      mapFromWorld: mapFromWorld(view, own.mapSize, biasMetres),
      uvPerTexel: 1 / own.mapSize,
      shadow: [...light.shadow.color, light.shadow.opacity / own.taps],
    },
  })
  // What is not in the map cannot shade itself, so it takes no bias, and shadows on it start at their caster's foot.
  const [unbiased, biased] = [0, selfShadowBiasMetres(light, view, own)].map((biasMetres) =>
    oncePer((surface: Surface) => surfaceMaterial(scene, surface, receiving(biasMetres))),
  )
  const unshadowed = unshadowedMaterials(scene)
  const draws = scene.objects.map((object) => {
    const shadowed = object.castsShadow ? biased : unbiased
    return drawOf(object, (object.receivesShadow ? shadowed : unshadowed)(object.surface))
  })
  return [casterPass(scene, view, shadowMap), screenPass(scene.view, draws)]
}

function review(scene: MeshScene, own: RealTimeParams): Finding[] {
  const millimetres = fitLight(scene, scene.lights[0], own).metresPerTexel * 1000
  return [
    {
      code: 'real-time-filter',
      severity: 'info',
      subject: 'real-time',
      message:
        `A texel of the shadow map spans ${millimetres.toFixed(1)} mm. WebGL 1 has no shadow sampler, so each tap is ` +
        'measured and counted here as four samples, where most phones take one.',
    },
  ]
}

export const realTime = technique({
  id: 'real-time',
  title: 'Real-time map',
  summary:
    'A shadow map drawn every frame: right for any light, on any surface. It draws every caster twice, and costs ' +
    'memory and samples.',
  params,
  plan,
  review,
})
