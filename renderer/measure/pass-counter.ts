/** Draws a pass with counting probes, and reports what each batch of its materials added to the counts. */
import type { Rect } from '../../core/base/image.ts'
import type { Material, Pass } from '../../core/frame/pass.ts'
import type { Executor } from '../gl/executor.ts'
import { GpuReduction, type CountDelta, type CountingSteps } from './gpu-reduction.ts'
import { probePass } from './probe-pass.ts'
import { occluding, type ProbesOf } from './probes.ts'

export type Batch = Set<Material>

/** The most draws in one step, which keeps each step short. */
const STEP_DRAWS = 128

/** The range of draw indices that holds all of a batch's draws. Other batches' draws may lie in it too. */
interface DrawRange {
  batch: Batch
  start: number
  end: number
}

/** Batches whose ranges do not overlap can be counted in one walk through the pass. Most passes need only one. */
function walksOf({ draws }: Pass, batches: Batch[]): DrawRange[][] {
  const ranges = batches.map((batch) => ({
    batch,
    start: draws.findIndex(({ material }) => batch.has(material)),
    end: draws.findLastIndex(({ material }) => batch.has(material)) + 1,
  }))
  const walks: DrawRange[][] = []
  for (const range of ranges.sort((a, b) => a.start - b.start)) {
    const walk = walks.find((each) => each.at(-1)!.end <= range.start)
    if (walk) walk.push(range)
    else walks.push([range])
  }
  return walks
}

/** One pass's counts. The functions that it returns have their answers after `read`. Call `release` when done. */
export class PassCounter {
  private readonly reduction: GpuReduction
  /** Only clears the counts' target. */
  private readonly empty: Pass
  private isBegun = false

  /**
   * `held` is an array that the executor holds. The probes' meshes are added to it, so that later passes reuse them.
   */
  constructor(
    private readonly executor: Executor,
    private readonly pass: Pass,
    private readonly held: Pass[],
  ) {
    this.empty = probePass({ ...pass, draws: [] }, 'counts', () => [])
    this.reduction = new GpuReduction(executor, this.empty.target)
  }

  private clear(color: boolean): void {
    this.executor.draw([color ? this.empty : { ...this.empty, clear: { depth: this.pass.clear?.depth } }])
  }

  private *draw(start: number, end: number, recast: ProbesOf): CountingSteps<void> {
    for (let at = start; at < end; at += STEP_DRAWS) {
      const draws = this.pass.draws.slice(at, Math.min(end, at + STEP_DRAWS))
      const part = { ...probePass({ ...this.pass, draws }, 'counts', recast), clear: undefined }
      this.held.push({ ...this.pass, draws: part.draws.filter(({ mesh }) => 'counted_corner' in mesh.attributes) })
      yield* this.executor.linking(part)
      this.executor.draw([part])
      yield
    }
  }

  /**
   * Adds each batch's counts. Other batches draw only depth and stencil, so that they still occlude it. `cellsOf` must
   * include every cell that the batch covers.
   */
  *add(
    batches: Batch[],
    counting: ProbesOf,
    cellsOf?: (batch: Batch) => Rect,
  ): CountingSteps<Map<Batch, () => CountDelta>> {
    const added = new Map<Batch, () => CountDelta>()
    for (const walk of walksOf(this.pass, batches)) {
      this.clear(!this.isBegun)
      this.isBegun = true
      let at = 0
      for (const { batch, end } of walk) {
        yield* this.draw(at, end, (material) => (batch.has(material) ? counting : occluding)(material))
        added.set(batch, yield* this.reduction.snapshot({ cells: cellsOf?.(batch) }))
        at = end
      }
    }
    return added
  }

  /** The red total is the number of pixels with any count in red. Do not call `add` after this. */
  *covered(): CountingSteps<() => CountDelta> {
    if (!this.isBegun) this.clear(true)
    return yield* this.reduction.snapshot({ fresh: true, cap: 1 })
  }

  /** Clears the counts and draws the whole pass with these probes. Do not call `add` after this. */
  *redraw(recast: ProbesOf): CountingSteps<() => CountDelta> {
    this.clear(true)
    yield* this.draw(0, this.pass.draws.length, recast)
    return yield* this.reduction.snapshot({ fresh: true })
  }

  read(): CountingSteps<void> {
    return this.reduction.read()
  }

  release(): void {
    this.reduction.release()
  }
}
