/** Shadow maps that come out smaller than was asked, not at all, or too large for the phone. */
import type { Patch } from '../../base/finding.ts'
import { whyTooLarge } from '../../cost/support.ts'
import { engineOf } from '../../engines/engines.ts'
import { videoMiBOf } from '../../engines/phone-memory.ts'
import { mapRequestsOf, mapSizesOf } from '../../forward/maps.ts'
import type { Quality } from '../../params/quality.ts'
import type { Light, MeshScene } from '../../scene/mesh-scene.ts'
import type { ShadowMapSize } from '../../scene/result.ts'
import { warning, type CheckContext, type Diagnosis } from './check-context.ts'

/** Each casting light's map under some settings. Null where its atlas has no room for it. */
type MapsUnder = (quality: Quality) => Map<string, ShadowMapSize | null>

/**
 * Sizes the maps of those of `lights` that request one, a set that no remedy changes. The scene's other casting lights
 * still take up room in an atlas.
 */
export function mapsOf(scene: MeshScene, lights: Light[]): MapsUnder {
  const asking = mapRequestsOf(scene).casting.map(({ light }) => light)
  const [sizesUnder, wanted] = [mapSizesOf(scene, asking), new Set(lights)]
  return (quality) => {
    const sizes = sizesUnder(quality)
    return new Map(asking.filter((light) => wanted.has(light)).map((light) => [light.id, sizes.get(light)!.size]))
  }
}

type Remedy = [text: string, change: Partial<Quality>]

const MAX_SIDE = 16_384
const MIN_SIDE = 16
const STEPS = [2, 4, 8]

/** The changes to try, starting with those that keep the requested map size. */
function remediesFor(quality: Quality, phoneMiB: number): Remedy[] {
  const resized = (key: 'mapSize' | 'localMapSize' | 'localAtlasSize', words: string, factors: number[]): Remedy[] =>
    factors
      .map((factor) => Math.round(quality[key] * factor))
      .filter((side) => side >= MIN_SIDE && side <= MAX_SIDE)
      .map((side) => [`${words} to ${side}`, { [key]: side }])
  const halvings = STEPS.map((step) => 1 / step)
  return [
    ['Use 16-bit depth', { depthBits: 16 }],
    ['Free the memory that render textures take', { renderTextureMiB: 0 }],
    ...resized('localAtlasSize', 'Raise the spot and point atlas', STEPS),
    ...resized('mapSize', 'Lower the map size', halvings),
    ...resized('localMapSize', 'Lower the spot and point size', halvings),
    ...resized('localAtlasSize', 'Lower the spot and point atlas', halvings),
    ['Ask for High resolution, which fits', { resolution: 'high' }],
    ['Ask for Medium resolution, which fits', { resolution: 'medium' }],
    ['Ask for Low resolution, which fits', { resolution: 'low' }],
    [`Give it the ${phoneMiB} MiB of video memory that this phone is taken to have`, { videoMiB: phoneMiB }],
  ]
}

export function mapFindings({ scene, profile }: CheckContext, mapsUnder: MapsUnder): Diagnosis[] {
  const phoneMiB = videoMiBOf(profile)
  const quality = { ...scene.quality, videoMiB: Math.min(scene.quality.videoMiB, phoneMiB) }
  const onPhone = engineOf(quality).maps.memoryLimit && phoneMiB < scene.quality.videoMiB
  const where = onPhone ? ` in the ${phoneMiB} MiB that this phone is taken to have for video` : ''
  const excessOf = (size: ShadowMapSize): string | undefined => whyTooLarge(size, 'shadow map', profile)
  const outcomes = new Map<string, ReturnType<MapsUnder>>()

  /**
   * The first remedy under which the engine gives the light a map that is neither shrunk nor too large for the phone.
   */
  const fixFor = (id: string): [string, Patch | undefined] => {
    for (const [text, change] of remediesFor(quality, phoneMiB)) {
      if (!outcomes.has(text)) outcomes.set(text, mapsUnder({ ...quality, ...change }))
      const size = outcomes.get(text)!.get(id)
      if (!size || size.shrunk || excessOf(size)) continue
      return [text, Object.fromEntries(Object.entries(change).map(([key, value]) => [`quality.${key}`, value]))]
    }
    return scene.lights.length > 1
      ? ['Let fewer lights cast, starting with this one', { [`lights.${id}.casts`]: false }]
      : ['No setting fits. Use blob, planar or baked shadows.', undefined]
  }

  return [...mapsUnder(quality)].flatMap(([id, size]) => {
    if (!size) return [warning('atlas-full', id, 'The shadow atlas has no slot left for this light.', ...fixFor(id))]
    const excess = excessOf(size)
    if (excess) return [warning('map-too-large', id, excess, ...fixFor(id))]
    return size.shrunk
      ? [warning('map-shrunk', id, `The engine shrinks the map${where}: ${size.working}.`, ...fixFor(id))]
      : []
  })
}
