/** A 3D scene with every light drawn for each pixel, from maps finer than the screen, and supersampled. */
import { mat4 } from 'gl-matrix'
import { drawScene } from '../lighting/draw-scene.ts'
import { isPerspective } from '../lighting/sight.ts'
import type { Pass } from '../render/pass.ts'
import type { MeshScene } from '../scene/mesh-scene.ts'
import { realTimeShadows } from '../techniques/mesh/real-time.ts'

/** The rotated grid of 4× MSAA, in eighths of a pixel. */
const SAMPLES = [
  [-1, -3],
  [3, -1],
  [-3, 1],
  [1, 3],
]
const SUN_TEXELS_PER_PIXEL = 4
const SUN_SIDES = { least: 2048, most: 8192 }
const LAMP_SIDE = 1024
/** For all suns, and again for all lamps: 256 MiB of depth. */
const MOST_TEXELS = 2 ** 26

/** A power of two. */
function sideWithin(wanted: number, most: number, maps: number): number {
  return 2 ** Math.floor(Math.log2(Math.min(wanted, most, Math.sqrt(MOST_TEXELS / Math.max(1, maps)))))
}

/** A light or object that the artist set to cast nothing still casts nothing. */
function unlimited(scene: MeshScene, mostTextureSide: number): MeshScene {
  const { view, camera, lights, quality } = scene
  const casting = (kind: string): number => lights.filter((light) => light.castsShadow && light.kind === kind).length
  const wanted = 2 ** Math.ceil(Math.log2(SUN_TEXELS_PER_PIXEL * Math.max(...view.screen)))
  const most = Math.min(SUN_SIDES.most, mostTextureSide)
  const sunSide = sideWithin(Math.max(wanted, SUN_SIDES.least), most, casting('directional'))
  const cascades = isPerspective(camera) ? 4 : 1
  return {
    ...scene,
    // A map's target goes by its light's id, and the live picture must not draw into these between two samples.
    lights: lights.map((light) => ({ ...light, id: `${light.id} (reference)`, importance: 'important' })),
    quality: {
      ...quality,
      // Its rules give each light a map of its own, of just the size asked for.
      engine: 'threejs',
      shadows: true,
      castingLights: 'all',
      distance: null,
      cascades,
      splits: null,
      mapSize: sunSide / Math.sqrt(cascades),
      localMapSize: sideWithin(LAMP_SIDE, mostTextureSide / 3, casting('spot') + 6 * casting('point')),
      taps: 1,
      bias: 1,
    },
  }
}

function shifted(scene: MeshScene, [x, y]: number[]): MeshScene {
  const [width, height] = scene.view.screen
  const clipFromView = mat4.fromTranslation(mat4.create(), [x / 4 / width, y / 4 / height, 0])
  mat4.multiply(clipFromView, clipFromView, scene.camera.clipFromView)
  return { ...scene, camera: { ...scene.camera, clipFromView } }
}

export function meshReference(
  asked: MeshScene,
  mostTextureSide: number,
): Record<'shared' | 'shadowed' | 'bare', Pass[]> {
  const scene = unlimited(asked, mostTextureSide)
  const { passes, shadowOf } = realTimeShadows(scene)
  const samples = SAMPLES.map((sample) => shifted(scene, sample))
  return {
    shared: passes,
    shadowed: samples.map((sample) => drawScene(sample, { shadowOf })),
    bare: samples.map((sample) => drawScene(sample)),
  }
}
