/** One mesh for all the crops. Six plants of a crop follow each other in it, so they draw together or one by one. */
import { vec3, type ReadonlyVec3 } from 'gl-matrix'
import { recentCache } from '../cache.ts'
import type { Mesh } from '../render/pass.ts'
import type { ColorSpace } from '../scene/color.ts'
import type { Geometry, Sphere } from '../scene/mesh-scene.ts'
import { seededRandom } from '../scene/random.ts'
import { crops } from './crops.ts'
import { inSpace, shade, triangulate, turnedAboutY } from './shapes.ts'

export const PLANTS_PER_TILE = 6
/** Six stages a whole number of grey levels apart, so that eight bits hold each exactly. White is left for "no plant". */
export const SECTION_SPAN = 42 / 255

export interface CropModel {
  whole: Geometry
  each: Geometry[]
  /** Around the tile's centre, so it holds at any rotation. Sway is not included. */
  bounds: Sphere
  height: number
}

/** Painted-in ambient occlusion: little of the sky reaches what is close to the soil. */
function skyLight(height: number): number {
  return 0.8 + 0.2 * Math.min(1, Math.max(0, height) / 0.16)
}

function model(space: ColorSpace): CropModel[] {
  const random = seededRandom(7)
  const vary = (most: number): number => (2 * random() - 1) * most
  const [positions, colors, sections, indices]: number[][] = [[], [], [], []]

  const models = crops.map((crop) => {
    let [reach, height] = [0, 0]
    const each = Array.from({ length: PLANTS_PER_TILE }, (_, plant) => {
      const first = indices.length
      const scale = 1 + vary(0.05)
      const onTile = ([x, y, z]: ReadonlyVec3): vec3 =>
        turnedAboutY([crop.ringRadius + x * scale, y * scale, z * scale], (2 * Math.PI * plant) / PLANTS_PER_TILE)
      // The last sections are the highest, so drawing them first lets the depth test skip what they hide.
      for (const { stage, anchor, patches } of crop.grow(vary).reverse()) {
        const growsFrom = [...onTile(anchor), stage * SECTION_SPAN]
        for (const patch of patches) {
          triangulate(patch, positions.length / 3, indices)
          for (const vertex of patch.rows.flat()) {
            const [x, y, z] = onTile(vec3.add([0, 0, 0], anchor, vertex.position))
            positions.push(x, y, z)
            colors.push(...inSpace(shade(vertex.color, skyLight(y)), space))
            sections.push(...growsFrom)
            reach = Math.max(reach, Math.hypot(x, z))
            height = Math.max(height, y)
          }
        }
      }
      return { first, count: indices.length - first }
    })
    return { each, end: indices.length, reach, height }
  })

  const mesh: Mesh = {
    attributes: {
      position: { size: 3, data: new Float32Array(positions) },
      color: { size: 3, data: new Float32Array(colors) },
      section: { size: 4, data: new Float32Array(sections) },
    },
    indices: new Uint16Array(indices),
  }
  return models.map(({ each, end, reach, height }) => ({
    whole: { mesh, first: each[0].first, count: end - each[0].first },
    each: each.map((run) => ({ mesh, ...run })),
    bounds: { center: [0, height / 2, 0], radius: Math.hypot(reach, height / 2) },
    height,
  }))
}

const cached = recentCache<CropModel[]>(2)

/** In the order of `crops`. */
export function cropModels(space: ColorSpace): CropModel[] {
  return cached(space, () => model(space))
}
