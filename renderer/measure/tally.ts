/** Adds up what stand-ins write into a float target. The GPU sums blocks first, so that 64 times less is read back. */
import type { Material, Mesh, Pass, Target } from '../../core/render/pass.ts'
import type { Rect } from '../../core/scene/image.ts'
import type { Executor } from '../gl/executor.ts'
import { recastPass } from './counting-pass.ts'
import { occluding, type Recast } from './probes.ts'

/** Work that pauses before each wait for the GPU, so that its caller may let the page breathe. */
export type Steps<Value> = Generator<void, Value, void>

/** Sums stay whole in 32-bit floats up to 2^24, which leaves 262,144 for a pixel. */
const BLOCK = 8
const NO_CAP = 2 ** 24

const program = {
  name: 'sum',
  vertex: 'attribute vec2 position;\nvoid main() { gl_Position = vec4(position, 0.0, 1.0); }',
  fragment: `
    precision highp float;
    uniform highp sampler2D counts;
    uniform vec2 size;
    uniform float cap;
    void main() {
      vec4 sum = vec4(0.0);
      for (int y = 0; y < ${BLOCK}; y++) {
        for (int x = 0; x < ${BLOCK}; x++) {
          vec2 uv = (floor(gl_FragCoord.xy) * ${BLOCK}.0 + vec2(x, y) + 0.5) / size;
          if (uv.x < 1.0 && uv.y < 1.0) sum += min(texture2D(counts, uv), cap);
        }
      }
      gl_FragColor = sum;
    }`,
}

const mesh: Mesh = {
  attributes: { position: { size: 2, data: new Float32Array([-1, -1, 3, -1, -1, 3]) } },
  indices: new Uint16Array([0, 1, 2]),
}

function sumPass(counts: Target, cap: number, scissor?: Rect): Pass {
  const [width, height] = [Math.ceil(counts.width / BLOCK), Math.ceil(counts.height / BLOCK)]
  const uniforms = { counts, size: [counts.width, counts.height], cap }
  return {
    name: 'sum',
    target: { ...counts, key: `sum ${width}x${height}`, width, height, depthBits: 0 },
    scissor,
    draws: [{ material: { program, uniforms, blend: 'opaque' }, mesh, first: 0, count: 3 }],
  }
}

export interface Growth {
  /** For each channel. */
  totals: number[]
  /** The blocks in which red grew. Null if it grew nowhere. */
  blocks: Rect | null
}

function growthOf(before: Float32Array | null, after: Float32Array, width: number): Growth {
  const totals = [0, 0, 0, 0]
  let [left, top, right, bottom] = [Infinity, Infinity, 0, 0]
  for (let i = 0; i < after.length; i++) {
    const more = after[i] - (before ? before[i] : 0)
    totals[i & 3] += more
    if (more === 0 || i & 3) continue
    const y = Math.floor(i / 4 / width)
    left = Math.min(left, i / 4 - y * width)
    right = Math.max(right, i / 4 - y * width + 1)
    top = Math.min(top, y)
    bottom = y + 1
  }
  return { totals, blocks: bottom > 0 ? { x: left, y: top, width: right - left, height: bottom - top } : null }
}

/** One pass's counts. Call `release` when done. */
export class Tally {
  readonly release: () => void
  private readonly counts: Target
  private sums: Float32Array | null = null

  constructor(
    private readonly executor: Executor,
    private readonly pass: Pass,
  ) {
    this.counts = recastPass(pass, 'counts', () => []).target
    this.release = executor.hold([sumPass(this.counts, NO_CAP)])
  }

  private *sum(before: Float32Array | null, cap: number, blocks?: Rect): Steps<Growth> {
    const pass = sumPass(this.counts, cap, blocks)
    this.executor.draw([pass])
    yield
    this.sums = this.executor.readFloats(pass.target)
    return growthOf(before, this.sums, pass.target.width)
  }

  /** Draws a batch's stand-ins over those before, behind whatever hides it. `blocks` must hold all that it covers. */
  *add(batch: Set<Material>, counting: Recast, blocks?: Rect): Steps<Growth> {
    const { draws, clear } = this.pass
    const upToBatch = {
      ...this.pass,
      draws: draws.slice(0, draws.findLastIndex(({ material }) => batch.has(material)) + 1),
    }
    const pass = recastPass(upToBatch, 'counts', (material) => (batch.has(material) ? counting : occluding)(material))
    const scissor = blocks && {
      x: blocks.x * BLOCK,
      y: blocks.y * BLOCK,
      width: blocks.width * BLOCK,
      height: blocks.height * BLOCK,
    }
    this.executor.draw([this.sums ? { ...pass, scissor, clear: { depth: clear?.depth } } : pass])
    return yield* this.sum(this.sums, NO_CAP, blocks)
  }

  /** The pixels on which red has been added. Nothing can be added after this. */
  *coveredPixels(): Steps<number> {
    return this.sums ? (yield* this.sum(null, 1)).totals[0] : 0
  }

  /** Each channel's total when the whole pass is drawn afresh with these stand-ins. Nothing can be added after this. */
  *redraw(recast: Recast): Steps<number[]> {
    this.executor.draw([recastPass(this.pass, 'counts', recast)])
    return (yield* this.sum(null, NO_CAP)).totals
  }
}
