/**
 * A coarse model of a level as columns on a square grid, in which a ray takes a few steps however large the level is.
 */
import type { ReadonlyVec3 } from 'gl-matrix'
import { forEachTriangle } from '../../scene/triangles.ts'
import type { PartInstance } from './layout.ts'

const SIDE = 96
/** An object that spans no more columns than this is taken as its box. */
const MAX_BOX_COLUMNS = 3

export class HeightField {
  private readonly bottoms = new Float32Array(SIDE * SIDE).fill(Infinity)
  private readonly tops = new Float32Array(SIDE * SIDE).fill(-Infinity)
  private readonly triangles = new Float32Array(SIDE * SIDE)
  private readonly columnMetres: number
  private readonly corner: [x: number, z: number]

  /** It covers the square of `halfWidth` around `center`. */
  constructor(instances: PartInstance[], center: ReadonlyVec3, halfWidth: number) {
    this.columnMetres = (2 * halfWidth) / SIDE
    this.corner = [center[0] - halfWidth, center[2] - halfWidth]
    for (const instance of instances) {
      const { min, max } = instance.box
      const isOutside = (axis: number): boolean =>
        min[axis] > center[axis] + halfWidth || max[axis] < center[axis] - halfWidth
      if (isOutside(0) || isOutside(2)) continue
      if (Math.max(max[0] - min[0], max[2] - min[2]) > MAX_BOX_COLUMNS * this.columnMetres) {
        forEachTriangle(instance, (a, b, c) => this.addTriangle(a, b, c))
      } else {
        this.forEachColumn(min[0], min[2], max[0], max[2], (column) => this.fill(column, min[1], max[1]))
        const { center: middle } = instance.bounds
        this.mark(middle[0], middle[1], middle[2], instance.geometry.count / 3)
      }
    }
  }

  /** -1 off the grid. */
  private columnAt(x: number, z: number): number {
    const across = Math.floor((x - this.corner[0]) / this.columnMetres)
    const along = Math.floor((z - this.corner[1]) / this.columnMetres)
    return across >= 0 && across < SIDE && along >= 0 && along < SIDE ? along * SIDE + across : -1
  }

  /** Visits the columns whose centres lie in a rectangle. */
  private forEachColumn(
    left: number,
    back: number,
    right: number,
    front: number,
    visit: (column: number, x: number, z: number) => void,
  ): void {
    const { columnMetres: step, corner } = this
    const first = (from: number): number => Math.max(0, Math.ceil(from / step - 0.5))
    for (let along = first(back - corner[1]); along < SIDE && corner[1] + (along + 0.5) * step <= front; along++) {
      for (
        let across = first(left - corner[0]);
        across < SIDE && corner[0] + (across + 0.5) * step <= right;
        across++
      ) {
        visit(along * SIDE + across, corner[0] + (across + 0.5) * step, corner[1] + (along + 0.5) * step)
      }
    }
  }

  private fill(column: number, bottom: number, top: number): void {
    this.bottoms[column] = Math.min(this.bottoms[column], bottom)
    this.tops[column] = Math.max(this.tops[column], top)
  }

  private mark(x: number, y: number, z: number, triangles: number): void {
    const column = this.columnAt(x, z)
    if (column < 0) return
    this.fill(column, y, y)
    this.triangles[column] += triangles
  }

  private addTriangle(a: ReadonlyVec3, b: ReadonlyVec3, c: ReadonlyVec3): void {
    this.mark((a[0] + b[0] + c[0]) / 3, (a[1] + b[1] + c[1]) / 3, (a[2] + b[2] + c[2]) / 3, 1)
    const area = (b[0] - a[0]) * (c[2] - a[2]) - (c[0] - a[0]) * (b[2] - a[2])
    if (Math.abs(area) < this.columnMetres ** 2 / 16) return
    const [left, right] = [Math.min(a[0], b[0], c[0]), Math.max(a[0], b[0], c[0])]
    this.forEachColumn(left, Math.min(a[2], b[2], c[2]), right, Math.max(a[2], b[2], c[2]), (column, x, z) => {
      const u = ((x - a[0]) * (c[2] - a[2]) - (c[0] - a[0]) * (z - a[2])) / area
      const v = ((b[0] - a[0]) * (z - a[2]) - (x - a[0]) * (b[2] - a[2])) / area
      const height = a[1] + u * (b[1] - a[1]) + v * (c[1] - a[1])
      if (Math.min(u, v, 1 - u - v) > -1e-6) this.fill(column, height, height)
    })
  }

  /**
   * The height of the lowest top near a point, which is the ground's and not a roof's. Infinity where there is none.
   */
  groundNear(x: number, z: number, metres: number): number {
    let lowest = Infinity
    this.forEachColumn(x - metres, z - metres, x + metres, z + metres, (column) => {
      if (this.tops[column] > -Infinity) lowest = Math.min(lowest, this.tops[column])
    })
    return lowest
  }

  /** How much there is to look at in the column that a falling ray first meets within `metres`, or null if none. */
  detailSeen(origin: ReadonlyVec3, direction: ReadonlyVec3, metres: number): number | null {
    const step = Math.max(this.columnMetres, metres / 48)
    const slack = (step * Math.abs(direction[1])) / 2
    for (let along = step / 2; along < metres; along += step) {
      const column = this.columnAt(origin[0] + direction[0] * along, origin[2] + direction[2] * along)
      const y = origin[1] + direction[1] * along
      if (column >= 0 && y - slack <= this.tops[column] && y + slack >= this.bottoms[column]) {
        return Math.log1p(this.triangles[column])
      }
    }
    return null
  }
}
