/**
 * Sums a float target on the GPU. Many snapshots of its totals are read back together, since each read waits for the
 * GPU. A snapshot, or entry, is two passes that each sum 8×8 blocks, which leaves a texel for each cell of 64×64
 * pixels.
 */
import type { Rect } from '../../core/base/image.ts'
import { FULLSCREEN_VERTEX, fullscreenDraw } from '../../core/frame/fullscreen-triangle.ts'
import type { Pass, RenderTarget } from '../../core/frame/pass.ts'
import type { Executor } from '../gl/executor.ts'
import sumSource from './sum.frag.glsl?raw'

/** Work in short steps. It yields `'reading'` where the next step would block until the GPU has caught up. */
export type CountingSteps<Value> = Generator<'reading' | void, Value, void>

/**
 * Floats hold integers exactly up to 2^24, so in the first sum a pixel may count to 262,144. The second sum is split
 * into multiples of SPLIT and remainders, to stay exact too.
 */
const BLOCK = 8
const SPLIT = 4096
const NO_CAP = 2 ** 24
const MAX_ROWS = 1024

const program = {
  name: 'sum',
  vertex: FULLSCREEN_VERTEX,
  fragment: `#define BLOCK ${BLOCK}\n#define SPLIT ${SPLIT}.0\n${sumSource}`,
}

/** The increase in the target's totals since the previous entry. */
export interface CountDelta {
  /** For each channel. */
  totals: number[]
  /** The cells in which red grew. Null if it grew nowhere. */
  cells: Rect | null
}

interface EntryOptions {
  /** The increase is measured from zero, as after a clear. */
  fresh?: boolean
  /** The only cells that may have changed since the previous entry. */
  cells?: Rect
  /** Each pixel's value is clamped to this. */
  cap?: number
}

function growthOf(before: Float64Array | null, after: Float64Array, columns: number): CountDelta {
  const totals = [0, 0, 0, 0]
  let [left, top, right, bottom] = [Infinity, Infinity, 0, 0]
  for (let i = 0; i < after.length; i++) {
    const more = after[i] - (before ? before[i] : 0)
    totals[i & 3] += more
    if (more === 0 || i & 3) continue
    const [x, y] = [(i / 4) % columns, Math.floor(i / 4 / columns)]
    left = Math.min(left, x)
    right = Math.max(right, x + 1)
    top = Math.min(top, y)
    bottom = y + 1
  }
  return { totals, cells: bottom > 0 ? { x: left, y: top, width: right - left, height: bottom - top } : null }
}

function floatTarget(name: string, width: number, height: number): RenderTarget {
  const key = `${name} ${width}x${height}`
  return { kind: 'target', key, width, height, color: 'float', depthBits: 0, filter: 'nearest' }
}

/** Call `release` when done. */
export class GpuReduction {
  readonly release: () => void
  private readonly blocks: RenderTarget
  private readonly entries: RenderTarget
  private readonly columns: number
  private readonly rows: number
  private readonly growths: CountDelta[] = []
  private unread: EntryOptions[] = []
  private last: Float64Array | null = null

  constructor(
    private readonly executor: Executor,
    private readonly counts: RenderTarget,
  ) {
    this.blocks = floatTarget('blocks', Math.ceil(counts.width / BLOCK), Math.ceil(counts.height / BLOCK))
    this.columns = Math.ceil(this.blocks.width / BLOCK)
    this.rows = Math.ceil(this.blocks.height / BLOCK)
    this.entries = floatTarget('entries', 2 * this.columns, MAX_ROWS)
    this.release = executor.hold(this.sums({}))
  }

  private sums({ cells, cap = NO_CAP }: EntryOptions): Pass[] {
    const sum = (values: RenderTarget, target: RenderTarget, uniforms: object, scissor?: Rect): Pass => {
      const all = { values, size: [values.width, values.height], ...uniforms }
      return { name: 'sum', target, scissor, draws: [fullscreenDraw({ program, uniforms: all, blend: 'opaque' })] }
    }
    const { counts, blocks, entries, columns, rows } = this
    const changed = cells && {
      x: cells.x * BLOCK,
      y: cells.y * BLOCK,
      width: cells.width * BLOCK,
      height: cells.height * BLOCK,
    }
    const slot = { x: 0, y: this.unread.length * rows, width: entries.width, height: rows }
    return [
      sum(counts, blocks, { cap, outputLayout: [blocks.width, 0], splits: 0 }, changed),
      sum(blocks, entries, { cap: 2 ** 100, outputLayout: [columns, slot.y], splits: 1 }, slot),
    ]
  }

  /** Records the target's current totals. The returned function gives their increase, once `read` has run. */
  *snapshot(options: EntryOptions = {}): CountingSteps<() => CountDelta> {
    if ((this.unread.length + 1) * this.rows > MAX_ROWS) yield* this.read()
    this.executor.draw(this.sums(options))
    const index = this.growths.length + this.unread.push(options) - 1
    return () => this.growths[index]
  }

  *read(): CountingSteps<void> {
    if (this.unread.length === 0) return
    yield 'reading'
    const { columns, rows, entries, unread } = this
    const floats = this.executor.readFloats(entries, unread.length * rows)
    const rowFloats = 4 * columns
    unread.forEach(({ fresh }, entry) => {
      const totals = new Float64Array(rows * rowFloats).map((_, i) => {
        const at = (entry * rows + Math.floor(i / rowFloats)) * 2 * rowFloats + (i % rowFloats)
        return floats[at] + SPLIT * floats[at + rowFloats]
      })
      this.growths.push(growthOf(fresh ? null : this.last, totals, columns))
      this.last = totals
    })
    this.unread = []
  }
}
