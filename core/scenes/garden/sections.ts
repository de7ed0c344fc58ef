/** Sorts a model of the user's into the stages of a plant. */
import { mat4, vec3 } from 'gl-matrix'
import { InputError } from '../../base/errors.ts'
import { unknownId } from '../../base/unknown-id.ts'
import { boundsOfPoints, joinBounds } from '../../scene/bounds.ts'
import type { Bounds, Model, ModelNode, ModelPart } from '../../scene/model.ts'
import { MAX_STAGES, type GardenParams } from './params.ts'

/** A model part with its points transformed by its node. */
export interface PosedPart {
  part: ModelPart
  points: Float32Array
  mirrored: boolean
}

/** One instance of a node. */
export interface PlantSection {
  id: string
  pieces: PosedPart[]
  bounds: Bounds
}

function sectionsOf({ parts }: Model, { id, parts: own, worldFromObject }: ModelNode): PlantSection[] {
  return Array.from({ length: worldFromObject.length / 16 }, (_, instance) => {
    const matrix = worldFromObject.subarray(16 * instance, 16 * instance + 16)
    const pieces = own.map((index) => {
      const points = parts[index].mesh.attributes.position.data.slice()
      for (let at = 0; at < points.length; at += 3) {
        const point = points.subarray(at, at + 3)
        vec3.transformMat4(point, point, matrix)
      }
      return { part: parts[index], points, mirrored: mat4.determinant(matrix) < 0 }
    })
    return { id, pieces, bounds: joinBounds(pieces.map(({ points }) => boundsOfPoints(points))) }
  })
}

/** `stem, leaf-a + leaf-b, flower`. Whatever it leaves out comes with the last stage. */
function listed(sections: PlantSection[], list: string): PlantSection[][] {
  const ids = [...new Set(sections.map(({ id }) => id))]
  const stages = list.split(',').map((stage) => stage.split('+').map((id) => id.trim()))
  const unknown = stages.flat().find((id) => !ids.includes(id))
  if (unknown !== undefined) throw unknownId('plant.sections', 'node', unknown, ids)
  if (stages.length > MAX_STAGES) {
    throw new InputError(`plant.sections lists ${stages.length} stages; the limit is ${MAX_STAGES}`)
  }
  const stageOf = ({ id }: PlantSection): string[] => stages.find((stage) => stage.includes(id)) ?? stages.at(-1)!
  return stages.map((stage) => sections.filter((each) => stageOf(each) === stage)).filter(({ length }) => length > 0)
}

const ORDERS: Record<GardenParams['plant']['order'], (a: PlantSection, b: PlantSection) => number> = {
  height: (a, b) => a.bounds.min[1] - b.bounds.min[1] || a.bounds.max[1] - b.bounds.max[1],
  name: (a, b) => a.id.localeCompare(b.id, 'en', { numeric: true }),
  file: () => 0,
}

/** The sections of each stage, earliest first. None is empty. */
export function stagesOf(model: Model, { order, stages, sections: list }: GardenParams['plant']): PlantSection[][] {
  if (model.stages) return model.stages.map(({ nodes }) => nodes.flatMap((at) => sectionsOf(model, model.nodes[at])))
  const sections = model.nodes.flatMap((node) => sectionsOf(model, node))
  if (list !== null) return listed(sections, list)
  sections.sort(ORDERS[order])
  const count = Math.min(stages, sections.length)
  const startOf = (stage: number): number => Math.floor((stage * sections.length) / count)
  return Array.from({ length: count }, (_, stage) => sections.slice(startOf(stage), startOf(stage + 1)))
}
