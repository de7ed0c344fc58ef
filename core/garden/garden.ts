/** The built-in garden: a hexagonal field of six plants a tile, as in the Garden Wars article. */
import { mat4 } from 'gl-matrix'
import { recentCache } from '../cache.ts'
import { workingColor } from '../scene/color.ts'
import type { SceneKind } from '../scene/kind.ts'
import {
  PLAIN_LIGHT,
  PLAIN_SURFACE,
  type Geometry,
  type Light,
  type MeshScene,
  type SceneObject,
  type Surface,
} from '../scene/mesh-scene.ts'
import { gardenTechniques } from '../techniques/mesh/list.ts'
import { framingCamera } from './camera.ts'
import { crops } from './crops.ts'
import { layField, TILE_INRADIUS, TILE_RADIUS, type Tile } from './field.ts'
import { BANK_DEPTH, bankGeometry, tileGeometry } from './ground.ts'
import { gardenParams, type GardenParams } from './params.ts'
import { cropModels, SECTION_SPAN } from './plants.ts'
import { radians } from './shapes.ts'
import { bedTexture, TEXTURE_SPAN } from './soil.ts'

export type { GardenParams }

const SWAY_AT_FULL_BOUNCE = 0.22
const SWAY_RADIANS_PER_SECOND = 3.2
const LEAVES: Surface = { ...PLAIN_SURFACE, name: 'leaves', shader: 'shadow-tinted', doubleSided: true, foliage: true }
const EARTH: Surface = { ...PLAIN_SURFACE, name: 'earth', shader: 'shadow-tinted' }

interface Field {
  /** Nearest first. */
  tiles: Tile[]
  tile: Geometry
  bank: Geometry
}

const cachedField = recentCache<Field>(4)

function fieldOf({ tiles: count, seed, colorSpace }: GardenParams): Field {
  return cachedField(`${count} ${seed} ${colorSpace}`, () => {
    const tiles = layField(count, crops.length, seed).sort((a, b) => b.z - a.z)
    return { tiles, tile: tileGeometry(colorSpace), bank: bankGeometry(tiles, colorSpace) }
  })
}

function turnOf(tile: Tile, { rotation }: GardenParams): number {
  return tile.turn + radians(rotation)
}

function plantObjects({ tiles }: Field, params: GardenParams): SceneObject[] {
  const models = cropModels(params.colorSpace)
  return tiles.flatMap((tile) => {
    const { whole, each, bounds, height } = models[tile.crop]
    const id = crops[tile.crop].name
    const worldFromObject = mat4.fromYRotation(mat4.create(), turnOf(tile, params))
    worldFromObject[12] = tile.x
    worldFromObject[14] = tile.z
    return (params.draws === 'per-tile' ? [whole] : each).map((geometry) => ({
      id,
      geometry,
      merged: geometry === whole ? each : undefined,
      technique: params.objects[id]?.technique,
      surface: LEAVES,
      worldFromObject,
      bounds: {
        center: [tile.x, bounds.center[1], tile.z],
        radius: bounds.radius + height * params.bounce * SWAY_AT_FULL_BOUNCE,
      },
      castsShadow: true,
      receivesShadow: params.shadow.onPlants,
    }))
  })
}

/** Crop by crop, so that each texture is bound once. Flat ground shades nothing, so it stays out of shadow maps. */
function tileObjects(field: Field, params: GardenParams): SceneObject[] {
  const models = cropModels(params.colorSpace)
  return crops.flatMap((crop, index) => {
    const surface = { ...EARTH, texture: bedTexture(crop, params) }
    return field.tiles
      .filter((tile) => tile.crop === index)
      .map((tile) => ({
        id: 'ground',
        geometry: field.tile,
        surface,
        worldFromObject: mat4.fromTranslation(mat4.create(), [tile.x, 0, tile.z]),
        bounds: { center: [tile.x, 0, tile.z], radius: TILE_RADIUS },
        castsShadow: false,
        receivesShadow: true,
        planting: {
          key: crop.name,
          plants: models[index].whole,
          turn: turnOf(tile, params),
          textureSpan: TEXTURE_SPAN,
          inradius: TILE_INRADIUS,
        },
      }))
  })
}

function bankObject({ tiles, bank }: Field): SceneObject {
  const radius = Math.max(...tiles.map(({ x, z }) => Math.hypot(x, z))) + TILE_RADIUS + BANK_DEPTH
  return {
    id: 'bank',
    geometry: bank,
    surface: EARTH,
    worldFromObject: mat4.create(),
    bounds: { center: [0, 0, 0], radius },
    castsShadow: false,
    receivesShadow: false,
  }
}

function sunOf({ light, shadow, colorSpace }: GardenParams): Light {
  const [from, height] = [radians(light.direction), radians(light.height)]
  return {
    ...PLAIN_LIGHT,
    direction: [-Math.sin(from) * Math.cos(height), -Math.sin(height), Math.cos(from) * Math.cos(height)],
    shadow: { color: workingColor(shadow.color, colorSpace), opacity: shadow.opacity },
  }
}

export const garden: SceneKind<MeshScene, GardenParams> = {
  params: gardenParams,
  techniques: gardenTechniques,
  build(params, _art, seconds) {
    const field = fieldOf(params)
    const plantHeight = Math.max(...cropModels(params.colorSpace).map(({ height }) => height))
    return {
      view: params,
      camera: framingCamera(field.tiles, plantHeight, params.screen),
      quality: params.quality,
      ambient: [0, 0, 0],
      lights: [sunOf(params)],
      foliage: {
        growth: params.growth,
        sectionSpan: SECTION_SPAN,
        sway: params.bounce * SWAY_AT_FULL_BOUNCE,
        phase: (seconds * SWAY_RADIANS_PER_SECOND) % (2 * Math.PI),
      },
      objects: [...plantObjects(field, params), ...tileObjects(field, params), bankObject(field)],
    }
  },
}
