/** Shader text, preprocessed and cut into its parts. Variants share most parts, so each is worked on only once. */
import { preprocess } from '@shaderfrog/glsl-parser/preprocessor/index.js'
import { recentCache } from '../../base/cache.ts'

/** What a phone's compiler defines. */
const defines = {
  GL_ES: '1',
  GL_FRAGMENT_PRECISION_HIGH: '1',
  GL_EXT_shader_texture_lod: '1',
  GL_OES_standard_derivatives: '1',
}

const DIRECTIVE = /^\s*#.*$/gm

export interface ShaderSource {
  /** The `#extension` lines. */
  directives: string[]
  /** Each global declaration and function. */
  parts: string[]
}

/** The outermost statements of a shader or of a block's inside. */
export function statementsOf(code: string): string[] {
  const statements: string[] = []
  let [depth, start] = [0, 0]
  for (const { 0: mark, index } of code.matchAll(/[{}();]/g)) {
    depth += Number(mark === '{' || mark === '(') - Number(mark === '}' || mark === ')')
    if (depth > 0 || mark === ')') continue
    const goesOn = /^\s*else\b/.test(code.slice(index + 1, index + 80))
    if (goesOn || (mark === '}' && /^\s*struct\b/.test(code.slice(start, index)))) continue
    statements.push(code.slice(start, index + 1).trim())
    start = index + 1
  }
  // Whatever is left unfinished is for the parser to complain of.
  return [...statements, code.slice(start).trim()].filter(Boolean)
}

const sources = recentCache<ShaderSource>(512)

export function sourceOf(shader: string): ShaderSource {
  return sources(shader, () => {
    const code = preprocess(shader, { defines })
    return {
      directives: (code.match(DIRECTIVE) ?? []).map((line) => line.trim()),
      parts: statementsOf(code.replace(DIRECTIVE, '')),
    }
  })
}
