/** Adds up a float target. The GPU sums blocks first, so that 64 times less is read back. */
import type { Mesh, Pass, Target } from '../../core/render/pass.ts'
import type { Executor } from '../gl/executor.ts'

/** Sums stay whole in 32-bit floats up to 2^24, which leaves 262,144 for a pixel. */
const BLOCK = 8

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

/** Each channel's total, with no pixel counting for more than `cap`. */
export function sumTarget(executor: Executor, counts: Target, cap = 2 ** 24): number[] {
  const [width, height] = [Math.ceil(counts.width / BLOCK), Math.ceil(counts.height / BLOCK)]
  const uniforms = { counts, size: [counts.width, counts.height], cap }
  const pass: Pass = {
    name: 'sum',
    target: { ...counts, key: `sum ${width}x${height}`, width, height, depthBits: 0 },
    draws: [{ material: { program, uniforms, blend: 'opaque' }, mesh, first: 0, count: 3 }],
  }
  executor.draw([pass])
  const totals = [0, 0, 0, 0]
  executor.readFloats(pass.target).forEach((value, i) => (totals[i & 3] += value))
  return totals
}
