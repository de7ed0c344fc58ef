/** One mesh for all the crops. The plants of a crop follow each other in it, so they draw together or one by one. */
import { vec3, type ReadonlyVec3 } from 'gl-matrix'
import { recentCache } from '../../base/cache.ts'
import type { ColorSpace } from '../../base/color.ts'
import { seededRandom } from '../../base/random.ts'
import type { Mesh } from '../../frame/pass.ts'
import { PLAIN_SURFACE, type Surface } from '../../scene/mesh-scene.ts'
import { plantedOf, plantPlaces, sectionSpanOf, type CropModel } from './bed.ts'
import { crops } from './crops.ts'
import { inSpace, shade, triangulate } from './shapes.ts'

const STAGES = Array.from({ length: 6 }, (_, stage) => `section ${stage + 1}`)
const LEAVES: Surface = { ...PLAIN_SURFACE, name: 'leaves', shader: 'shadow-tinted', doubleSided: true, foliage: true }

/** Ambient occlusion for the vertex colours: little of the sky reaches what is close to the soil. */
function skyLight(height: number): number {
  return 0.8 + 0.2 * Math.min(1, Math.max(0, height) / 0.16)
}

function model(space: ColorSpace, plants: number): CropModel[] {
  const random = seededRandom(7)
  const vary = (max: number): number => (2 * random() - 1) * max
  const [positions, colors, sections, indices]: number[][] = [[], [], [], []]

  const models = crops.map((crop) => {
    let [reach, height] = [0, 0]
    const each = plantPlaces(plants, crop.ringRadius).map((place) => {
      const first = indices.length
      const scale = 1 + vary(0.05)
      const onTile = (point: ReadonlyVec3): vec3 => place(point, scale)
      // The last sections are the highest, so drawing them first lets the depth test skip what they hide.
      for (const { stage, anchor, patches } of crop.grow(vary).reverse()) {
        const growsFrom = [...onTile(anchor), stage * sectionSpanOf(STAGES.length)]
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
  return models.map(({ each: runs, end, reach, height }, index) => {
    const each = runs.map((run) => ({ mesh, ...run }))
    const whole = { mesh, first: runs[0].first, count: end - runs[0].first }
    const beds = [{ parts: [{ surface: LEAVES, whole, each }], plants: each }]
    return { name: crops[index].name, stages: STAGES, beds, planted: plantedOf(beds), reach, height }
  })
}

const cached = recentCache<CropModel[]>(2)

/** In the order of `crops`. */
export function cropModels(space: ColorSpace, plants: number): CropModel[] {
  return cached(`${space} ${plants}`, () => model(space, plants))
}
