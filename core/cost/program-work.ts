/** A program's arithmetic, read from its source. The parser is large and slow to load, so only the renderer imports this. */
import { parser } from '@shaderfrog/glsl-parser/index.js'
import { preprocess } from '@shaderfrog/glsl-parser/preprocessor/index.js'
import { recentCache } from '../cache.ts'
import { messageOf } from '../errors.ts'
import type { Program } from '../render/pass.ts'
import type { ProgramWork } from '../render/work.ts'
import { traceShader, type Trace } from './shader/trace.ts'
import { widthOf, type Value } from './shader/value.ts'

/** What a phone's compiler defines. */
const defines = {
  GL_ES: '1',
  GL_FRAGMENT_PRECISION_HIGH: '1',
  GL_EXT_shader_texture_lod: '1',
  GL_OES_standard_derivatives: '1',
}

const traces = recentCache<Trace>(256)

function traceOf(program: Program, stage: 'vertex' | 'fragment'): Trace {
  return traces(stage + program[stage], () => {
    try {
      return traceShader(parser.parse(preprocess(program[stage], { defines }), { quiet: true, stage }), stage)
    } catch (cause) {
      throw new Error(`${program.name}: cannot count the ${stage} shader: ${messageOf(cause)}`, { cause })
    }
  })
}

function floatsRead({ inputs }: Trace, kind: string, weightOf: (value: Value) => number): number {
  return inputs
    .filter(({ input }) => input === kind)
    .reduce((sum, { value }) => sum + widthOf(value) * (value.arrayLength ?? 1) * weightOf(value), 0)
}

export function programWork(program: Program): ProgramWork {
  const vertex = traceOf(program, 'vertex')
  const fragment = traceOf(program, 'fragment')
  return {
    vertexFlops: vertex.flops,
    fragmentFlops: fragment.flops,
    pcfFlops: fragment.pcfFlops,
    fetchesPerPcfTap: fragment.fetchesPerPcfTap,
    attributeFloats: floatsRead(vertex, 'attribute', () => 1),
    varyingFloats: floatsRead(fragment, 'varying', ({ precision }) => (precision === 'fp16' ? 0.5 : 1)),
    discards: fragment.discards,
  }
}
