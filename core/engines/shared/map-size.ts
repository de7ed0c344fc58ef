/** How each engine sizes its shadow maps, with the working in words. docs/engines.md states the same rules. */
import { sum, sumOf } from '../../base/lists.ts'
import { formatBytes } from '../../base/units.ts'
import { isGodot, type Engine, type Quality } from '../../params/quality.ts'

export type LightKind = 'directional' | 'spot' | 'point'

/** One light alone. Each engine reads only some of these; `vram.ts` knows which, and checks what a user types. */
export interface SizeRequest {
  engine: Engine
  light: LightKind
  /** A level for Unity built-in, texels for the others. */
  resolution: number | Quality['resolution']
  cascades?: number
  depthBits?: number
  screen?: readonly [number, number]
  /** The longer side of the rectangle that a spot or point light covers on the screen. */
  pixelSize?: number
  videoMemoryMiB?: number
  screenMiB?: number
  renderTextureMiB?: number
}

export interface ShadowMapSize {
  width: number
  height: number
  /** Cube faces or separate maps. An atlas is 1. */
  faces: number
  /** Where lights share an atlas, this light's part of it, so that a scene's maps can be summed. */
  bytes: number
  /** The side that one cascade or cube face gets. */
  tile: number
  /** `1920 × 1.9 → 4096 → capped at 2048`. */
  working: string
  /** The engine gives less than was asked for, for want of memory or of room in an atlas, and says nothing. */
  shrunk: boolean
  /** In Unity built-in, what the size was worked out from, so that it can be again for another phone's memory. */
  pixelSize?: number
}

export interface LocalLight {
  light: 'spot' | 'point'
  pixelSize: number
}

type Screen = NonNullable<SizeRequest['screen']>

const MIB = 2 ** 20
const CUBE_FACES = 6
/** Front, back and depth buffers. */
const SCREEN_BYTES_PER_PIXEL = 12
const URP_ATLAS = 2048

const UNITY_RULES = {
  directional: { factor: 1.9, cap: 2048 },
  spot: { factor: 1, cap: 1024 },
  point: { factor: 0.5, cap: 512 },
}
const UNITY_LARGE_MEMORY_MIB = 512

/** Slots along the side of each quarter of the positional atlas, as Godot ships. */
const GODOT_QUADRANTS = { godot3: [1, 2, 4, 8], godot4: [2, 2, 4, 8] }

function powerOfTwo(atLeast: number): number {
  let side = 1
  while (side < atLeast) side *= 2
  return side
}

function halved(side: number, times = 1): number {
  return Math.max(1, side >> times)
}

function tilesOf(light: LightKind): number {
  return light === 'point' ? CUBE_FACES : 1
}

/** 24-bit depth is padded to 32. three.js keeps an RGBA8 colour texture beside its depth. */
export function bytesPerTexel({ engine, depthBits = 16 }: Pick<SizeRequest, 'engine' | 'depthBits'>): number {
  if (engine === 'unity-urp') return 2
  if (engine === 'godot3') return 4
  if (engine === 'threejs') return 8
  return depthBits > 16 ? 4 : 2
}

function sized(
  request: Pick<SizeRequest, 'engine' | 'depthBits'>,
  [width, height, faces]: number[],
  tile: number,
  steps: string[],
  shrunk = false,
): ShadowMapSize {
  const bytes = width * height * faces * bytesPerTexel(request)
  return { width, height, faces, bytes, tile, working: steps.join(' → '), shrunk }
}

/** The most that one light's map may take in Unity built-in. */
export function unityLimitBytes(videoMiB: number, screenMiB = 0, renderTextureMiB = 0): number {
  return (Math.max(0, videoMiB - screenMiB - renderTextureMiB) * MIB) / 3
}

function unityBuiltIn(request: SizeRequest): ShadowMapSize {
  const { light, resolution, cascades = 1, videoMemoryMiB = 0 } = request
  const pixels = light === 'directional' ? Math.max(...request.screen!) : Math.ceil(request.pixelSize!)
  // Unity 5 stops at High. Later versions double the factor for Very High, and lift the sun's cap with it.
  const veryHigh = resolution === 'very-high'
  const factor = UNITY_RULES[light].factor * (veryHigh ? 2 : 1)
  const doubled = videoMemoryMiB >= UNITY_LARGE_MEMORY_MIB || (veryHigh && light === 'directional')
  const cap = UNITY_RULES[light].cap * (doubled ? 2 : 1)
  let side = powerOfTwo(pixels * factor)
  const steps = [`${pixels} × ${factor}`, String(side)]
  if (side > cap) steps.push(`capped at ${(side = cap)}`)
  if (resolution === 'medium') steps.push(`halved for Medium to ${(side = halved(side))}`)
  if (resolution === 'low') steps.push(`quartered for Low to ${(side = halved(side, 2))}`)

  const [asked, faces] = [side, tilesOf(light)]
  const limitBytes = unityLimitBytes(videoMemoryMiB, request.screenMiB, request.renderTextureMiB)
  while (side > 1 && side * side * faces * bytesPerTexel(request) > limitBytes) side /= 2
  if (side < asked) steps.push(`shrunk to ${side} to fit ${formatBytes(limitBytes)}, a third of free memory`)
  const tile = cascades > 1 ? halved(side) : side
  if (cascades > 1) steps.push(`${cascades} cascades of ${tile} share it`)
  return { ...sized(request, [side, side, faces], tile, steps, side < asked), pixelSize: pixels }
}

/** The tiles are halved until all fit, laid in rows, and the texture is trimmed to the powers of two around them. */
function urpAtlas(asked: number, tiles: number, atlas: number): ShadowMapSize {
  let tile = asked
  while (tile > 1 && Math.floor(atlas / tile) ** 2 < tiles) tile = halved(tile)
  const columns = Math.min(tiles, Math.floor(atlas / tile))
  const [width, height] = [powerOfTwo(columns * tile), powerOfTwo(Math.ceil(tiles / columns) * tile)]
  const steps = [
    `${tiles} ${tiles === 1 ? 'tile' : 'tiles'} of ${asked}`,
    ...(tile < asked ? [`shrunk to ${tile} to fit the ${atlas} atlas`] : []),
    `atlas trimmed to ${width} × ${height}`,
  ]
  return sized({ engine: 'unity-urp' }, [width, height, 1], tile, steps, tile < asked)
}

function urp(request: SizeRequest): ShadowMapSize {
  const { light, cascades = 1 } = request
  const side = request.resolution as number
  if (light !== 'directional') return urpAtlas(side, tilesOf(light), URP_ATLAS)
  if (cascades === 1) return sized(request, [side, side, 1], side, [String(side), 'one cascade fills the atlas'])
  const tile = halved(side)
  const height = cascades === 2 ? tile : side
  return sized(request, [side, height, 1], tile, [
    String(side),
    `${cascades} cascades of ${tile} in ${side} × ${height}`,
  ])
}

/** A point light is stored as two paraboloids, which hold about as much as a cube of half the slot's side. */
function godotTile(light: LightKind, slot: number): number {
  return light === 'point' ? halved(slot) : slot
}

function godotAtlas(request: Pick<SizeRequest, 'engine' | 'depthBits'>, asked: number): ShadowMapSize {
  const side = powerOfTwo(asked)
  return sized(request, [side, side, 1], side, [String(asked), ...(side > asked ? [`rounded up to ${side}`] : [])])
}

function godot(request: SizeRequest): ShadowMapSize {
  const { engine, light, cascades = 1 } = request
  const atlas = godotAtlas(request, request.resolution as number)
  if (light === 'directional') {
    const tile = cascades > 1 ? halved(atlas.width) : atlas.width
    const splits = cascades === 2 ? `${atlas.width} × ${tile} share it` : `${tile} share it`
    const use = cascades > 1 ? `${cascades} splits of ${splits}` : 'one split fills the atlas'
    return { ...atlas, tile, working: `${atlas.working} → ${use}` }
  }
  const slot = Math.max(1, atlas.width / 2 / GODOT_QUADRANTS[engine as 'godot3' | 'godot4'][0])
  const working = `${atlas.working} → the whole atlas, which all spot and point lights share → a slot of up to ${slot}`
  return { ...atlas, tile: godotTile(light, slot), working }
}

function unreal(request: SizeRequest): ShadowMapSize {
  const { cascades = 1 } = request
  const side = request.resolution as number
  const steps = [`${side} for each cascade`, `${cascades} in a row of ${side * cascades} × ${side}`]
  return sized(request, [side * cascades, side, 1], side, steps)
}

function threeJs(request: SizeRequest): ShadowMapSize {
  const { light, cascades = 1 } = request
  const side = request.resolution as number
  const faces = light === 'directional' ? cascades : tilesOf(light)
  const maps = light === 'point' ? '6 cube faces' : faces > 1 ? `${faces} maps, one for each cascade` : 'one map'
  return sized(request, [side, side, faces], side, [String(side), `${maps}, with colour beside the depth`])
}

const RULES: Record<Engine, (request: SizeRequest) => ShadowMapSize> = {
  'unity-builtin': unityBuiltIn,
  'unity-urp': urp,
  godot3: godot,
  godot4: godot,
  unreal,
  threejs: threeJs,
}

export function sizeShadowMap(request: SizeRequest): ShadowMapSize {
  const cascades = request.light === 'directional' ? request.cascades : 1
  return RULES[request.engine]({ ...request, cascades })
}

function screenMiBOf([width, height]: Screen): number {
  return (width * height * SCREEN_BYTES_PER_PIXEL) / MIB
}

/** What a tier's settings ask for one light. */
export function requestOf(quality: Quality, screen: Screen, light: LightKind, pixelSize?: number): SizeRequest {
  const { engine, cascades, depthBits, renderTextureMiB } = quality
  const texels = light === 'directional' ? quality.mapSize : quality.localMapSize
  return {
    engine,
    light,
    resolution: engine === 'unity-builtin' ? quality.resolution : texels,
    cascades,
    depthBits,
    screen,
    pixelSize,
    videoMemoryMiB: quality.videoMiB,
    screenMiB: screenMiBOf(screen),
    renderTextureMiB,
  }
}

export function sizeSunMap(quality: Quality, screen: Screen): ShadowMapSize {
  return sizeShadowMap(requestOf(quality, screen, 'directional'))
}

/** Splits an atlas's bytes by the texels that each light uses, in whole bytes that add up to the atlas. */
function sharing(maps: (ShadowMapSize | null)[], lights: LocalLight[]): (ShadowMapSize | null)[] {
  const texels = maps.map((map, index) => (map ? map.tile ** 2 * tilesOf(lights[index].light) : 0))
  const total = sum(texels)
  const users = maps.filter(Boolean).length
  let [texelsSoFar, bytesSoFar] = [0, 0]
  return maps.map((map, index) => {
    if (!map || users === 1) return map
    texelsSoFar += texels[index]
    const bytes = Math.round((map.bytes * texelsSoFar) / total) - bytesSoFar
    bytesSoFar += bytes
    return { ...map, bytes, working: `${map.working}, shared by ${users} lights` }
  })
}

/** Each light takes the smallest slot that suits its share of the screen, or a smaller one once those are taken. */
function godotSlots(quality: Quality, screen: Screen, lights: LocalLight[]): (ShadowMapSize | null)[] {
  const engine = quality.engine as 'godot3' | 'godot4'
  const atlas = godotAtlas(quality, quality.localMapSize)
  const quadrant = atlas.width / 2
  const quadrants = GODOT_QUADRANTS[engine].map((across) => ({
    slot: Math.max(1, quadrant / across),
    free: across ** 2,
  }))
  return lights.map(({ light, pixelSize }) => {
    const wanted = (quadrant * 2 * pixelSize) / (screen[0] + screen[1])
    const suits = Math.min(quadrants[0].slot, ...quadrants.map(({ slot }) => slot).filter((slot) => slot >= wanted))
    const slots = engine === 'godot4' && light === 'point' ? 2 : 1
    const home = quadrants.find(({ slot, free }) => slot <= suits && free >= slots)
    if (!home) return null
    home.free -= slots
    const shrunk = home.slot < suits
    const slot = shrunk ? `slots of ${suits} are taken, so shrunk to ${home.slot}` : `a slot of ${home.slot}`
    return { ...atlas, tile: godotTile(light, home.slot), working: `${atlas.working} → ${slot} in the atlas`, shrunk }
  })
}

/**
 * The maps of all of a scene's casting spot and point lights, in order. Null where a light gets none: Godot's atlas is
 * full, or the engine is Unreal, whose mobile spot and point shadows are not modelled.
 */
export function sizeLocalMaps(quality: Quality, screen: Screen, lights: LocalLight[]): (ShadowMapSize | null)[] {
  const { engine } = quality
  if (lights.length === 0 || engine === 'unreal') return lights.map(() => null)
  if (isGodot(engine)) return sharing(godotSlots(quality, screen, lights), lights)
  if (engine === 'unity-urp') {
    const tiles = sumOf(lights, ({ light }) => tilesOf(light))
    const atlas = urpAtlas(quality.localMapSize, tiles, quality.localAtlasSize)
    return sharing(
      lights.map(() => atlas),
      lights,
    )
  }
  return lights.map(({ light, pixelSize }) => sizeShadowMap(requestOf(quality, screen, light, pixelSize)))
}
