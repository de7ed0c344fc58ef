/**
 * The mean height and the radius of a tile's plants, measured from their triangles. A flat mask needs both to place its
 * shadow.
 */
import { perObject } from '../../base/cache.ts'
import type { Foliage, Geometry, PlantPart } from '../../scene/mesh-scene.ts'

/** The sections that sprout together. Heights are means, weighted by the area seen from above. */
interface GrowthStage {
  sprout: number
  area: number
  anchorHeight: number
  fullHeight: number
  /** The greatest horizontal distance of any vertex from the origin. */
  reach: number
}

function measure({ mesh, first, count }: Geometry): GrowthStage[] {
  const [position, section] = [mesh.attributes.position.data, mesh.attributes.section.data]
  const stages = new Map<number, GrowthStage>()
  for (let i = first; i < first + count; i += 3) {
    const corners = [...mesh.indices.subarray(i, i + 3)]
    const [a, b, c] = corners.map((vertex) => position.subarray(3 * vertex, 3 * vertex + 3))
    const anchorHeight = corners.reduce((sum, vertex) => sum + section[4 * vertex + 1], 0) / 3
    const sprout = section[4 * corners[0] + 3]
    const area = Math.abs((b[0] - a[0]) * (c[2] - a[2]) - (c[0] - a[0]) * (b[2] - a[2])) / 2
    const stage = stages.get(sprout) ?? { sprout, area: 0, anchorHeight: 0, fullHeight: 0, reach: 0 }
    stage.area += area
    const weight = area > 0 ? area / stage.area : 0
    stage.anchorHeight += (anchorHeight - stage.anchorHeight) * weight
    stage.fullHeight += ((a[1] + b[1] + c[1]) / 3 - stage.fullHeight) * weight
    stage.reach = Math.max(stage.reach, ...[a, b, c].map((corner) => Math.hypot(corner[0], corner[2])))
    stages.set(sprout, stage)
  }
  return [...stages.values()]
}

const stagesOf = perObject((plants: PlantPart[]) => plants.flatMap(({ geometry }) => measure(geometry)))

export interface Canopy {
  /** The one height that the whole mask is cast from: the mean of what has grown. */
  height: number
  /** How far from the origin the mask reaches when it is full grown. */
  reach: number
}

export function canopyOf(plants: PlantPart[], { growth, sectionSpan }: Foliage): Canopy {
  let [area, volume, reach] = [0, 0, 0]
  for (const stage of stagesOf(plants)) {
    const size = Math.min(1, Math.max(0, (growth - stage.sprout) / sectionSpan))
    const grownArea = stage.area * size ** 2
    area += grownArea
    volume += grownArea * (stage.anchorHeight + (stage.fullHeight - stage.anchorHeight) * size)
    reach = Math.max(reach, stage.reach)
  }
  return { height: area > 0 ? volume / area : 0, reach }
}
