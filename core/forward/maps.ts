/** Which lights have a shadow map this frame, how large it is in the chosen engine, and what is drawn into it. */
import { serialOf } from '../base/cache.ts'
import type { Rect } from '../base/image.ts'
import { sumOf } from '../base/lists.ts'
import { engineOf } from '../engines/engines.ts'
import { sizeLocalMaps, sizeSunMap } from '../engines/map-sizes.ts'
import type { Screen } from '../engines/shared/map-size.ts'
import type { RenderTarget } from '../frame/pass.ts'
import type { Quality } from '../params/quality.ts'
import type { Light, MeshScene, SceneObject } from '../scene/mesh-scene.ts'
import type { ShadowMapSize, ShadowMapSummary } from '../scene/result.ts'
import { isCached } from './cached-maps.ts'
import { cascadeViews, type CascadeSize } from './cascades.ts'
import { localViews, pixelSizeOf } from './local-views.ts'
import { mayShadeView, type MapView } from './map-view.ts'
import { blocks, castRefusal, lightsOn, mainLight, reachOn, receiveRefusal, shadowRefusal } from './rules.ts'
import { planesOf, visibleObjects } from './visibility.ts'

export interface ShadowMapPlan {
  id: string
  light: Light
  size: ShadowMapSize
  /** How much of the screen a spot or point light covers, which some engines size its map by. */
  pixelSize?: number
  /** Lights that share an atlas share this. Where the engine has several faces or maps, they lie side by side. */
  target: RenderTarget
  /** It is drawn once, and kept. */
  cached: boolean
  /** One for each cascade or face. */
  views: (MapView & { tile: Rect })[]
}

interface SizedMap extends Pick<ShadowMapPlan, 'light' | 'size' | 'pixelSize'> {
  tile: CascadeSize
  views: MapView[]
}

/** The lights that may cast and are pixel lights on a receiver in view, in the scene's order. */
function wantedLights(scene: MeshScene, receivers: SceneObject[]): Light[] {
  const allowed = scene.lights.filter((light) => shadowRefusal(scene, light) === null)
  const main = mainLight(scene)
  const unseen = new Set(allowed)
  for (const object of receivers) {
    if (unseen.size === 0) break
    let isReached = false
    for (const light of unseen) isReached ||= reachOn(light, object) > 0
    if (isReached) for (const light of lightsOn(scene, object, main).pixel) unseen.delete(light)
  }
  return allowed.filter((light) => !unseen.has(light))
}

/** An engine with one directional atlas divides it among the lights. Elsewhere each has a map of its own. */
function sunSize(quality: Quality, screen: Screen, suns: number, index: number): ShadowMapSize {
  const size = sizeSunMap(quality, screen)
  if (suns === 1 || !engineOf(quality).maps.sunAtlas) return size
  const tile = Math.max(1, size.tile >> Math.ceil(Math.log2(suns) / 2))
  const bytes = Math.round((size.bytes * (index + 1)) / suns) - Math.round((size.bytes * index) / suns)
  return { ...size, tile, bytes, working: `${size.working}, shared by ${suns} lights → tiles of ${tile}` }
}

/** Packs the atlas tiles of some lights in rows, largest first, into one render target of the engine's size. */
function packedInTarget(scene: MeshScene, name: string, maps: SizedMap[]): ShadowMapPlan[] {
  if (maps.length === 0) return []
  const cached = isCached(scene, maps)
  const { size } = maps[0]
  const columns = size.faces > 3 ? size.faces / 2 : size.faces
  const width = size.width * columns
  let [x, y, rowHeight] = [0, 0, 0]
  const tiled = [...maps]
    .sort((a, b) => b.size.tile - a.size.tile)
    .map(({ tile: [across, down], ...map }) => {
      const views = map.views.map((view) => {
        if (x + across > width) [x, y, rowHeight] = [0, y + rowHeight, 0]
        rowHeight = Math.max(rowHeight, down)
        x += across
        return { ...view, tile: { x: x - across, y, width: across, height: down } }
      })
      return { ...map, views }
    })
  // Only a crowded Godot atlas needs more rows than it has, since cubes take more room than its paraboloids.
  const height = Math.max((size.height * size.faces) / columns, y + rowHeight)
  const bytes = sumOf(maps, (map) => map.size.bytes)
  const is24Bit = engineOf(scene.quality).maps.bytesPerTexel(scene.quality.depthBits) > 2
  const target: RenderTarget = {
    kind: 'target',
    key: `shadow map ${name} ${width}x${height} ${is24Bit ? 24 : 16} ${bytes}${cached ? ` of scene ${serialOf(scene)}` : ''}`,
    width,
    height,
    color: null,
    depthBits: is24Bit ? 24 : 16,
    filter: 'nearest',
    storage: { width, height, format: is24Bit ? 'depth32' : 'depth16', hasAlpha: false, mipmaps: false, bytes },
  }
  return tiled.map((map) => ({ ...map, id: map.light.id, target, cached }))
}

interface MapRequests {
  receivers: SceneObject[]
  allCasters: SceneObject[]
  casting: { light: Light; casters: SceneObject[] }[]
}

/** The lights that ask for a map. One with no caster or no receiver in view does not, and takes no memory. */
export function mapRequestsOf(scene: MeshScene): MapRequests {
  const receivers = visibleObjects(scene).filter((object) => receiveRefusal(scene, object) === null)
  const allCasters = scene.objects.filter((object) => castRefusal(scene, object) === null)
  const cameraPlanes = planesOf(scene.camera)
  const casting = wantedLights(scene, receivers)
    .map((light) => ({
      light,
      casters: allCasters.filter((caster) => blocks(light, caster) && mayShadeView(cameraPlanes, light, caster)),
    }))
    .filter(({ casters }) => casters.length > 0)
  return { receivers, allCasters, casting }
}

interface MapAllotment {
  /** Null where the engine has no room for it. */
  size: ShadowMapSize | null
  pixelSize?: number
}

/** Sizes these lights' maps under any settings, so that the doctor can try others than the scene's. */
export function mapSizesOf(scene: MeshScene, lights: Light[]): (quality: Quality) => Map<Light, MapAllotment> {
  const { screen } = scene.view
  const suns = lights.filter(({ kind }) => kind === 'directional')
  const lamps = lights.flatMap((source) =>
    source.kind === 'directional' ? [] : { source, light: source.kind, pixelSize: pixelSizeOf(scene, source) },
  )
  return (quality) => {
    const lampSizes = sizeLocalMaps(quality, screen, lamps)
    return new Map<Light, MapAllotment>([
      ...suns.map((sun, index) => [sun, { size: sunSize(quality, screen, suns.length, index) }] as const),
      ...lamps.map(({ source, pixelSize }, index) => [source, { size: lampSizes[index], pixelSize }] as const),
    ])
  }
}

/** Directional lights come first. */
export function shadowMapsOf(scene: MeshScene): ShadowMapPlan[] {
  const { quality } = scene
  const rules = engineOf(quality).maps
  const { receivers, allCasters, casting } = mapRequestsOf(scene)
  const sizes = mapSizesOf(
    scene,
    casting.map(({ light }) => light),
  )(quality)
  const [suns, lamps]: SizedMap[][] = [[], []]
  for (const { light, casters } of casting) {
    const { size, pixelSize } = sizes.get(light)!
    if (!size) continue
    if (light.kind === 'directional') {
      const tile = rules.sunAtlas?.(size.tile, quality.cascades) ?? [size.tile, size.tile]
      suns.push({ light, size, tile, views: cascadeViews(scene, light, tile, { allCasters, casters, receivers }) })
    } else {
      const views = localViews(scene, light, size.tile, casters)
      lamps.push({ light, size, tile: [size.tile, size.tile], pixelSize, views })
    }
  }
  const inOwnTargets = (maps: SizedMap[]): ShadowMapPlan[] =>
    maps.flatMap((map) => packedInTarget(scene, `of ${map.light.id}`, [map]))
  return [
    ...(rules.sunAtlas ? packedInTarget(scene, 'directional atlas', suns) : inOwnTargets(suns)),
    ...(sharesLocalAtlas(scene) ? packedInTarget(scene, 'local atlas', lamps) : inOwnTargets(lamps)),
  ]
}

export function shadowMapSummaries(scene: MeshScene): ShadowMapSummary[] {
  return shadowMapsOf(scene).map(({ light, size, pixelSize, views }) => ({
    ...size,
    light: light.id,
    kind: light.kind,
    tiles: views.map(({ casters, metresPerTexel }) => ({ casters: casters.length, metresPerTexel })),
    ...(pixelSize !== undefined && { pixelSize }),
  }))
}

export function sharesLocalAtlas(scene: MeshScene): boolean {
  return engineOf(scene.quality).maps.lampAtlas !== undefined
}
