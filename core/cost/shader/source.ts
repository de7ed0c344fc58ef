/** Shader text, preprocessed and cut into its parts. Variants share most parts, so each is worked on only once. */
import { preprocess } from '@shaderfrog/glsl-parser/preprocessor/index.js'
import { recentCache } from '../../base/cache.ts'
import { statementsOf } from '../../frame/glsl.ts'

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

const sources = recentCache<ShaderSource>(512)

export function preprocessedSource(shader: string): ShaderSource {
  return sources(shader, () => {
    const code = preprocess(shader, { defines })
    return {
      directives: (code.match(DIRECTIVE) ?? []).map((line) => line.trim()),
      parts: statementsOf(code.replace(DIRECTIVE, '')),
    }
  })
}
