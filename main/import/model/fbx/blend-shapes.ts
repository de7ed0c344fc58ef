/** Freezes an FBX mesh's blend shapes at the weights that the file gives them. */
import { Fields, Properties, textOf } from './fields.ts'
import { linked, type FbxObject } from './objects.ts'
import type { FbxArray, Numbers } from './records.ts'

export interface Shape {
  points: FbxArray
  shifts: FbxArray
  weight: number
}

function shapeOf(fields: Fields, weight: number): Shape[] {
  const [points, shifts] = ['Indexes', 'Vertices'].map((name) => fields.array(name))
  return points && shifts && weight ? [{ points, shifts, weight }] : []
}

/** A channel passes from the base mesh through its shapes in turn, and reaches each at a percentage of its own. */
function channelShapes(channel: FbxObject): Shape[] {
  const [fields, shapes] = [channel.fields(), linked(channel, 'Geometry', 'Shape')]
  const percent = new Properties(fields).number('DeformPercent', Number(fields.text('DeformPercent')))
  if (!percent || shapes.length === 0) return []
  // For a single shape, Blender writes a weight for each vertex there.
  const stated = shapes.length > 1 ? fields.array('FullWeights') : undefined
  const reached =
    stated?.length === shapes.length ? stated.read() : shapes.map((_, i) => (100 * (i + 1)) / shapes.length)
  const stops = [{ at: 0, shape: undefined }, ...shapes.map((shape, i) => ({ at: reached[i], shape }))]
  stops.sort((a, b) => a.at - b.at)
  const next = stops.findIndex(({ at }, i) => i > 0 && (at >= percent || i === shapes.length))
  const [from, to] = stops.slice(next - 1)
  const share = to.at > from.at ? (percent - from.at) / (to.at - from.at) : 1
  return [from, to].flatMap(({ shape }, i) => (shape ? shapeOf(shape.fields(), i === 0 ? 1 - share : share) : []))
}

/** Those with a weight other than 0. */
export function activeShapes(mesh: FbxObject, fields: Fields): Shape[] {
  const channels = linked(mesh, 'Deformer', 'BlendShape').flatMap((deformer) => linked(deformer, 'Deformer'))
  // Version 6 has the shapes inside the mesh, and a property for each one's weight.
  const properties = new Properties(fields)
  const inner = fields
    .all('Shape')
    .flatMap((shape) => shapeOf(new Fields(shape.children()), properties.number(textOf(shape.values()[0]), 0) / 100))
  return [...channels.flatMap(channelShapes), ...inner]
}

export function morphed(base: Numbers, shapes: Shape[]): Numbers {
  const result = shapes.length > 0 ? Float64Array.from(base) : base
  for (const { points, shifts, weight } of shapes) {
    const moves = shifts.read()
    points.read().forEach((point, i) => {
      for (let k = 0; k < 3; k++) result[point * 3 + k] += weight * (moves[i * 3 + k] ?? 0)
    })
  }
  return result
}
