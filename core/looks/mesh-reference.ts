/** A 3D scene with every light drawn for each pixel, from the finest maps that give its softness, and supersampled. */
import { mat4 } from 'gl-matrix'
import type { Quality } from '../engines/quality.ts'
import { drawScene } from '../lighting/draw-scene.ts'
import { borderTexels } from '../lighting/filter.ts'
import { castRefusal, receiveRefusal } from '../lighting/rules.ts'
import { isPerspective } from '../lighting/sight.ts'
import type { Pass } from '../render/pass.ts'
import type { MeshScene } from '../scene/mesh-scene.ts'
import { realTimeShadows, type RealTimeShadows } from '../techniques/mesh/real-time.ts'
import { groupOf, radiusTexels, usualTexel, type LightGroup, type Softness } from './softness.ts'

/** The rotated grid of 4× MSAA, in eighths of a pixel. */
const SAMPLES = [
  [-1, -3],
  [3, -1],
  [-3, 1],
  [1, 3],
]
/** Each sample of a soft shadow has a map of another size, so that their texels' stairs cancel. */
const SIDE_FACTORS = [0.94, 0.98, 1.02, 1.06]
/** Widest first, since that goes with the finest map. These share their lookups, where a disc of 32 takes 128. */
const SOFT_FILTERS = [16, 9, 4] as const
const SUN_TEXELS_PER_PIXEL = 4
const SUN_SIDES = { least: 2048, most: 8192 }
const LAMP_SIDE = 1024
const LEAST_SIDE = 32
/** For all suns, and again for all lamps: 256 MiB of depth. */
const MOST_TEXELS = 2 ** 26

interface Maps extends Pick<Quality, 'taps' | 'cascades'> {
  /** Of a sun's cascades together, or of one face of a lamp's. */
  side: number
}

/** What the artist set to cast nothing still casts nothing, and nor does glass that their engine lets light through. */
function unlimited(scene: MeshScene): MeshScene {
  return {
    ...scene,
    objects: scene.objects.map((object) => ({
      ...object,
      castsShadow: castRefusal(scene, object) === null,
      receivesShadow: receiveRefusal(scene, object) === null,
    })),
    // A map's target goes by its light's id, and the live picture must not draw into these between two samples.
    lights: scene.lights.map((light) => ({ ...light, id: `${light.id} (reference)`, importance: 'important' })),
    quality: {
      ...scene.quality,
      // Its rules give each light a map of its own, of just the size asked for.
      engine: 'threejs',
      shadows: true,
      castingLights: 'all',
      distance: null,
      splits: null,
      fit: 'stable',
      cacheMaps: false,
      bias: 1,
    },
  }
}

function withMaps(scene: MeshScene, { taps, cascades, side }: Maps): MeshScene {
  const tile = Math.max(LEAST_SIDE, Math.round(side / Math.sqrt(cascades)))
  return { ...scene, quality: { ...scene.quality, taps, cascades, mapSize: tile, localMapSize: tile } }
}

/** A power of two. */
function finestSide({ view, lights }: MeshScene, group: LightGroup, mostTextureSide: number): number {
  const faces = lights.reduce((sum, { castsShadow, kind }) => sum + Number(castsShadow) * (kind === 'point' ? 6 : 1), 0)
  const forScreen = 2 ** Math.ceil(Math.log2(SUN_TEXELS_PER_PIXEL * Math.max(...view.screen)))
  const wanted =
    group === 'sun'
      ? Math.min(Math.max(forScreen, SUN_SIDES.least), SUN_SIDES.most, mostTextureSide)
      : Math.min(LAMP_SIDE, mostTextureSide / 3)
  return 2 ** Math.floor(Math.log2(Math.min(wanted, Math.sqrt(MOST_TEXELS / Math.max(1, faces)))))
}

/** Hard, where even the finest map is too coarse for so little blur. */
function mapsFor(scene: MeshScene, group: LightGroup, softness: number, finest: number): Maps {
  const mostCascades = group === 'sun' && isPerspective(scene.camera) ? 4 : 1
  for (const taps of softness > 0 ? SOFT_FILTERS : []) {
    // One cascade is equally soft near and far.
    for (const cascades of new Set([1, mostCascades] as const)) {
      const borders = 2 * Math.sqrt(cascades) * borderTexels(taps, finest)
      const finestBlur = radiusTexels(taps) * usualTexel(withMaps(scene, { taps, cascades, side: finest }), group)
      if (finestBlur <= softness)
        return { taps, cascades, side: borders + ((finest - borders) * finestBlur) / softness }
    }
  }
  return { taps: 1, cascades: mostCascades, side: finest }
}

/** One for each sample. */
function shadowsOf(whole: MeshScene, group: LightGroup, softness: number, mostTextureSide: number): RealTimeShadows[] {
  const scene = { ...whole, lights: whole.lights.filter((light) => groupOf(light) === group) }
  const finest = finestSide(scene, group, mostTextureSide)
  const maps = mapsFor(scene, group, softness, finest)
  const sized = (factor: number): RealTimeShadows =>
    realTimeShadows(withMaps(scene, { ...maps, side: maps.side * factor }))
  // Four maps must fit where the finest would. Finer than that, a texel is well under a pixel and shows no stairs.
  return 2 * maps.side <= finest ? SIDE_FACTORS.map(sized) : Array<RealTimeShadows>(SAMPLES.length).fill(sized(1))
}

function shifted(scene: MeshScene, [x, y]: number[]): MeshScene {
  const [width, height] = scene.view.screen
  const clipFromView = mat4.fromTranslation(mat4.create(), [x / 4 / width, y / 4 / height, 0])
  mat4.multiply(clipFromView, clipFromView, scene.camera.clipFromView)
  return { ...scene, camera: { ...scene.camera, clipFromView } }
}

export function meshReference(
  asked: MeshScene,
  softness: Softness,
  mostTextureSide: number,
): Record<'shared' | 'shadowed' | 'bare', Pass[]> {
  const scene = unlimited(asked)
  const shadows = {
    sun: shadowsOf(scene, 'sun', softness.sun, mostTextureSide),
    lamps: shadowsOf(scene, 'lamps', softness.lamps, mostTextureSide),
  }
  const samples = SAMPLES.map((sample) => shifted(scene, sample))
  return {
    shared: [...new Set([...shadows.sun, ...shadows.lamps])].flatMap(({ passes }) => passes),
    shadowed: samples.map((sample, i) =>
      drawScene(sample, { shadowOf: (object, light) => shadows[groupOf(light)][i].shadowOf(object, light) }),
    ),
    bare: samples.map((sample) => drawScene(sample)),
  }
}
