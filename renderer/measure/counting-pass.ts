/** Variants of a pass that add up its work in a float target in place of drawing it. They are never timed. */
import type { Draw, Material, Pass, Sampled, Target } from '../../core/render/pass.ts'
import { hasMipmaps } from '../../core/render/texture.ts'
import prelude from './counting.glsl?raw'

const EXTENSION_LINE = /^\s*#extension.*$/gm
const PRELUDE_EXTENSIONS = ['GL_OES_standard_derivatives', 'GL_EXT_shader_texture_lod']

/** The same geometry and depth test, writing one value to red for each fragment. */
export function flatMaterial(material: Material, red: number, blend: Material['blend']): Material {
  const fragment = 'uniform highp float counted_red;\nvoid main() { gl_FragColor = vec4(counted_red, 0.0, 0.0, 0.0); }'
  return {
    ...material,
    program: { ...material.program, fragment },
    uniforms: { ...material.uniforms, counted_red: red },
    blend,
    colorMask: undefined,
  }
}

/** Runs the real shader, then adds `red` and what it fetched from one sampler (see counting.glsl). */
export function fetchCountingMaterial(material: Material, sampler: string, red: number): Material {
  const { fragment: source } = material.program
  const sampled = material.uniforms[sampler] as Sampled
  const fragment = [
    ...PRELUDE_EXTENSIONS.map((name) => `#extension ${name} : enable`),
    ...(source.match(EXTENSION_LINE) ?? []),
    prelude,
    source
      .replace(EXTENSION_LINE, '')
      .replace(new RegExp(`\\b(texture2D(?:LodEXT)?\\s*\\(\\s*${sampler}\\s*,)`, 'g'), 'counted_$1')
      .replace(/\bvoid\s+main\b/, 'void counted_main'),
    'uniform highp float counted_red;',
    'void main() { counted_main(); gl_FragColor = vec4(counted_red, counted_fetches); }',
  ].join('\n')
  const flat = flatMaterial(material, red, 'add')
  return {
    ...flat,
    program: { ...flat.program, fragment },
    uniforms: {
      ...flat.uniforms,
      counted_size: [sampled.width, sampled.height],
      counted_lastLevel: hasMipmaps(sampled) ? Math.log2(Math.max(sampled.width, sampled.height)) : 0,
      counted_trilinear: Number(sampled.filter === 'trilinear'),
    },
  }
}

/** The pass with each material swapped, or its draws dropped for null, into a float target of its size. */
export function recastPass(pass: Pass, key: string, recast: (material: Material) => Material | null): Pass {
  const { width, height, depthBits } = pass.target
  const target: Target = {
    kind: 'target',
    key: `${key} ${width}x${height} ${depthBits}`,
    width,
    height,
    color: 'float',
    depthBits,
    filter: 'nearest',
  }
  const materials = new Map<Material, Material | null>()
  const draws = pass.draws.flatMap((draw): Draw[] => {
    if (!materials.has(draw.material)) materials.set(draw.material, recast(draw.material))
    const material = materials.get(draw.material)
    return material ? [{ ...draw, material }] : []
  })
  return { name: key, target, clear: { color: [0, 0, 0, 0], depth: depthBits > 0 }, draws }
}

/** Red holds the layers drawn on each pixel. */
export function overdrawPass(pass: Pass, key: string): Pass {
  return recastPass(pass, key, (material) => flatMaterial(material, 1, 'add'))
}
