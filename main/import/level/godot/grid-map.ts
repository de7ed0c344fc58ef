/** A GridMap's cells, batched as Godot draws them: one MultiMesh for each item in each octant. */
import { mat4 } from 'gl-matrix'
import { addTo } from '../../../../core/base/lists.ts'
import {
  countIn,
  dictionaryIn,
  flagIn,
  numberIn,
  numbersIn,
  packedIn,
  type Properties,
} from '../../../../core/formats/levels/godot/properties.ts'
import { checkCount } from '../../model/limits.ts'
import { transformIn } from './transform.ts'

interface GridBatch {
  item: number
  /** Its x, y and z, counted in octants. */
  octant: string
  nodeFromMesh: Float32Array
}

/** Quarter turns about x and y. Each is followed by none to three about z, which gives a cell's 24 orientations. */
const TILTS = [
  [0, 0],
  [1, 0],
  [2, 0],
  [3, 0],
  [0, 1],
  [2, 3],
]

const ORIENTATIONS = TILTS.flatMap(([x, y]) =>
  [0, 1, 2, 3].map((z) => {
    const turn = mat4.fromZRotation(mat4.create(), (z * Math.PI) / 2)
    mat4.rotateY(turn, turn, (y * Math.PI) / 2)
    return Array.from(mat4.rotateX(turn, turn, (x * Math.PI) / 2), (value) => Math.round(value))
  }),
)

export function gridBatches(grid: Properties, library: Properties): GridBatch[] {
  // A cell is three integers, which hold its x and y, its z, and its item and orientation, in 16 bits each.
  const cells = packedIn(dictionaryIn(grid, 'data'), 'cells', Int32Array)
  checkCount('nodes', Math.floor(cells.length / 3), 'at least')
  const size = numbersIn(grid, 'cell_size', [2, 2, 2])
  const offset = ['x', 'y', 'z'].map((axis) => (flagIn(grid, `cell_center_${axis}`, true) ? 0.5 : 0))
  const scale = numberIn(grid, 'cell_scale', 1)
  const octantSize = countIn(grid, 'cell_octant_size', 8, 1)
  const batches = new Map<string, { item: number; octant: string; nodeFromCell: mat4 }[]>()
  for (let at = 0; at + 2 < cells.length; at += 3) {
    const place = [(cells[at] << 16) >> 16, cells[at] >> 16, (cells[at + 1] << 16) >> 16]
    const item = cells[at + 2] & 0xffff
    const octant = place.map((value) => Math.floor(value / octantSize)).join(' ')
    const nodeFromCell = (ORIENTATIONS[(cells[at + 2] >> 16) & 31] ?? ORIENTATIONS[0]).map((value) => value * scale)
    nodeFromCell.splice(12, 4, ...place.map((value, axis) => (value + offset[axis]) * size[axis]), 1)
    addTo(batches, `${item} ${octant}`, { item, octant, nodeFromCell })
  }
  return Array.from(batches.values(), (batch) => {
    const [{ item, octant }] = batch
    const cellFromMesh = transformIn(library, `item/${item}/mesh_transform`)
    const nodeFromMesh = new Float32Array(16 * batch.length)
    batch.forEach(({ nodeFromCell }, i) => mat4.multiply(nodeFromMesh.subarray(16 * i), nodeFromCell, cellFromMesh))
    return { item, octant, nodeFromMesh }
  })
}
