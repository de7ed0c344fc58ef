/** Shader code for export. The maths is cut from the preview's own shaders, and respelled in each language. */

export type Language = 'glsl' | 'hlsl' | 'godot'

/** The exported code uses `vec2` only for coordinates and wider vectors only for colours, which can be `half`. */
const WORDS: Record<Language, Record<string, string>> = {
  glsl: {},
  hlsl: { vec2: 'float2', vec3: 'half3', vec4: 'half4', mix: 'lerp', 'highp ': '' },
  godot: { texture2D: 'texture', texture2DLodEXT: 'textureLod' },
}

export function inLanguage(language: Language, glsl: string): string {
  const words = new Map(Object.entries(WORDS[language]))
  return glsl.replace(/highp |\w+/g, (word) => words.get(word) ?? word)
}

/** A float literal. It always has a decimal point, since not all of these languages convert an integer. */
export function decimal(value: number): string {
  return value
    .toFixed(6)
    .replace(/(?<=\.\d+?)0+$/, '')
    .replace(/^-(?=0\.0$)/, '')
}

export function decimals(values: ArrayLike<number>, suffix = ''): string {
  return Array.from(values, (value) => decimal(value) + suffix).join(', ')
}

/**
 * Fills each `{{name}}`, indented as its line is. A line that starts with `{{?name}}` stays only if the value is true,
 * and one that starts with `{{!name}}` only if it is false. No value is ever a user's text.
 */
export function fillTemplate(template: string, values: Record<string, string | boolean>): string {
  const valueOf = (name: string): string | boolean => {
    if (!(name in values)) throw new Error(`the template's ${name} has no value`)
    return values[name]
  }
  return template
    .replace(/^\{\{([?!])(\w+)\}\}(.*\n)/gm, (_, mark: string, name: string, rest: string) =>
      valueOf(name) === (mark === '?') ? rest : '',
    )
    .replace(/^([ \t]*).*/gm, (line, indent: string) =>
      line.replace(/\{\{(\w+)\}\}/g, (_, name: string) => String(valueOf(name)).replace(/\n(?=.)/g, `\n${indent}`)),
    )
    .replace(/^[ \t]+$/gm, '')
    .replace(/\n{3,}/g, '\n\n')
}
