/** Draws a pass with stand-ins that count, and tells what each batch of its materials added. */
import type { Rect } from '../../core/base/image.ts'
import type { Material, Pass } from '../../core/frame/pass.ts'
import type { Executor } from '../gl/executor.ts'
import { recastPass } from './counting-pass.ts'
import { GpuReduction, type CountingSteps, type Growth } from './gpu-reduction.ts'
import { occluding, type Recast } from './probes.ts'

export type Batch = Set<Material>

/** Draws in one step, which keeps it short. */
const STEP_DRAWS = 128

/** A batch's draws lie between these two indices, among others'. */
interface Span {
  batch: Batch
  start: number
  end: number
}

/** Batches whose spans do not overlap can be counted in one walk through the pass. Most passes need only one. */
function walksOf({ draws }: Pass, batches: Batch[]): Span[][] {
  const spans = batches.map((batch) => ({
    batch,
    start: draws.findIndex(({ material }) => batch.has(material)),
    end: draws.findLastIndex(({ material }) => batch.has(material)) + 1,
  }))
  const walks: Span[][] = []
  for (const span of spans.sort((a, b) => a.start - b.start)) {
    const walk = walks.find((each) => each.at(-1)!.end <= span.start)
    if (walk) walk.push(span)
    else walks.push([span])
  }
  return walks
}

/** One pass's counts. The functions that it returns have their answers after `read`. Call `release` when done. */
export class Tally {
  private readonly reduction: GpuReduction
  /** Only clears the counts' target. */
  private readonly empty: Pass
  private isBegun = false

  /** `held` is a list that the executor holds. The stand-ins' meshes join it, to serve the next pass too. */
  constructor(
    private readonly executor: Executor,
    private readonly pass: Pass,
    private readonly held: Pass[],
  ) {
    this.empty = recastPass({ ...pass, draws: [] }, 'counts', () => [])
    this.reduction = new GpuReduction(executor, this.empty.target)
  }

  private clear(color: boolean): void {
    this.executor.draw([color ? this.empty : { ...this.empty, clear: { depth: this.pass.clear?.depth } }])
  }

  private *draw(start: number, end: number, recast: Recast): CountingSteps<void> {
    for (let at = start; at < end; at += STEP_DRAWS) {
      const draws = this.pass.draws.slice(at, Math.min(end, at + STEP_DRAWS))
      const part = { ...recastPass({ ...this.pass, draws }, 'counts', recast), clear: undefined }
      this.held.push({ ...this.pass, draws: part.draws.filter(({ mesh }) => 'counted_corner' in mesh.attributes) })
      yield* this.executor.linking(part)
      this.executor.draw([part])
      yield
    }
  }

  /** Adds each batch's stand-ins, behind whatever hides it. `cellsOf` must hold all that the batch covers. */
  *add(batches: Batch[], counting: Recast, cellsOf?: (batch: Batch) => Rect): CountingSteps<Map<Batch, () => Growth>> {
    const added = new Map<Batch, () => Growth>()
    for (const walk of walksOf(this.pass, batches)) {
      this.clear(!this.isBegun)
      this.isBegun = true
      let at = 0
      for (const { batch, end } of walk) {
        yield* this.draw(at, end, (material) => (batch.has(material) ? counting : occluding)(material))
        added.set(batch, yield* this.reduction.enter({ cells: cellsOf?.(batch) }))
        at = end
      }
    }
    return added
  }

  /** Red has the pixels on which it has been added. Nothing can be added after this. */
  *covered(): CountingSteps<() => Growth> {
    if (!this.isBegun) this.clear(true)
    return yield* this.reduction.enter({ fresh: true, cap: 1 })
  }

  /** The whole pass, drawn afresh with these stand-ins. Nothing can be added after this. */
  *redraw(recast: Recast): CountingSteps<() => Growth> {
    this.clear(true)
    yield* this.draw(0, this.pass.draws.length, recast)
    return yield* this.reduction.enter({ fresh: true })
  }

  read(): CountingSteps<void> {
    return this.reduction.read()
  }

  release(): void {
    this.reduction.release()
  }
}
