/** Variants of a pass that add up its work in a float target in place of drawing it. They are never timed. */
import type { Draw, Material, Mesh, Pass, Program, Sampled, Target, Uniforms } from '../../core/render/pass.ts'
import { hasMipmaps } from '../../core/render/texture.ts'
import fetchesSource from './fetches.glsl?raw'
import lanesSource from './lanes.glsl?raw'

const COMMENT = /\/\/.*|\/\*[^]*?\*\//g
const EXTENSION_LINE = /^\s*#extension.*$/gm
const MAIN = /\bvoid\s+main\b/
const DISCARD = /\bdiscard\s*;/g
const OWN_EXTENSIONS = ['GL_OES_standard_derivatives', 'GL_EXT_shader_texture_lod'].map(
  (name) => `#extension ${name} : enable`,
)

/** What a fragment writes in place of its colour. */
interface Probe {
  /** A vec4 expression. */
  value: string
  /** GLSL that the expression needs. */
  prelude?: string
  /** This sampler's lookups go through fetches.glsl. */
  sampler?: string
  uniforms?: Uniforms
  blend: Material['blend']
  /** Fragments that the shader discards write too. */
  withDiscarded: boolean
}

/** A material's stand-ins, drawn one after the other. With none, its draws are dropped. */
export type Recast = (material: Material) => Material[]

function probedSource(source: string, { value, prelude = '', sampler }: Probe, discarded: boolean): string {
  const lookup = new RegExp(`\\b(texture2D(?:LodEXT)?\\s*\\(\\s*${sampler}\\s*,)`, 'g')
  const body = (sampler ? source.replace(lookup, 'counted_$1') : source)
    .replace(EXTENSION_LINE, '')
    .replace(MAIN, 'void counted_main')
    .replace(DISCARD, '{ counted_discarded = true; return; }')
  // Derivatives are undefined after a branch, so a value that does not come from the shader is taken before it runs.
  const [before, after] = sampler ? ['vec4(0.0)', value] : [value, 'counted_early']
  return [
    ...OWN_EXTENSIONS,
    ...(source.match(EXTENSION_LINE) ?? []),
    'bool counted_discarded = false;',
    prelude,
    body,
    `void main() {
      highp vec4 counted_early = ${before};
      counted_main();
      ${source.search(DISCARD) < 0 ? '' : `if (counted_discarded != ${discarded}) discard;`}
      gl_FragColor = ${after};
    }`,
  ].join('\n')
}

const plainSources = new WeakMap<Program, string>()

function probed(material: Material, probe: Probe): Material[] {
  const { program, depth, stencil } = material
  if (!plainSources.has(program)) plainSources.set(program, program.fragment.replace(COMMENT, ''))
  const source = plainSources.get(program)!
  const discards = source.search(DISCARD) >= 0
  // The real shader runs only where it decides something, so that most programs share one stand-in.
  const run = discards || probe.sampler ? source : 'void main() {}'
  const variant = (discarded: boolean): Material => ({
    ...material,
    program: { ...program, fragment: probedSource(run, probe, discarded) },
    uniforms: { ...material.uniforms, ...probe.uniforms },
    blend: probe.blend,
    colorMask: undefined,
  })
  if (!discards || !probe.withDiscarded) return [variant(false)]
  // Discarded fragments must leave depth and stencil alone, so they are counted first, by a draw that only tests.
  const readOnly = { depth: depth && 'test', stencil: stencil === 'consume' ? 'marked' : undefined } as const
  return [{ ...variant(true), ...readOnly }, variant(false)]
}

/** Writes these four values wherever the material would leave its colour. */
export function painting(channels: number[]): Recast {
  const probe: Probe = {
    value: 'counted_paint',
    prelude: 'uniform highp vec4 counted_paint;',
    uniforms: { counted_paint: channels },
    blend: 'opaque',
    withDiscarded: false,
  }
  return (material) => probed(material, probe)
}

/** Draws only what later draws can depend on: depth and stencil. */
export const occluding: Recast = (material) =>
  material.depth === 'write' || material.stencil
    ? painting([0, 0, 0, 0])(material).map((each) => ({ ...each, colorMask: [false, false, false, false] }))
    : []

/** Adds fragments to red, and the lanes that shade them to alpha. */
export const countingFragments: Recast = (material) => {
  const vertex = `${material.program.vertex.replace(MAIN, 'void counted_main')}
    attribute vec2 counted_corner;
    varying highp vec2 counted_place;
    void main() { counted_main(); counted_place = counted_corner; }`
  const probe: Probe = {
    value: 'vec4(1.0, 0.0, 0.0, counted_lanes())',
    prelude: lanesSource,
    blend: 'add',
    withDiscarded: true,
  }
  return probed(material, probe).map((each) => ({ ...each, program: { ...each.program, vertex } }))
}

/**
 * Adds one sampler's samples to green, those that blend two levels to blue, and the texels spanned to alpha.
 * `withBlanks` adds transparent fragments to red. It is slower, since the lookups must then really be made.
 */
export function countingFetches(sampler: string, withBlanks: boolean): Recast {
  return (material) => {
    const sampled = material.uniforms[sampler] as Sampled
    const uniforms = {
      counted_size: [sampled.width, sampled.height],
      counted_lastLevel: hasMipmaps(sampled) ? Math.log2(Math.max(sampled.width, sampled.height)) : 0,
      counted_trilinear: Number(sampled.filter === 'trilinear'),
    }
    const value = `vec4(${withBlanks ? 'gl_FragColor.a == 0.0' : '0.0'}, counted_fetches)`
    return probed(material, { value, prelude: fetchesSource, sampler, uniforms, blend: 'add', withDiscarded: true })
  }
}

const unshared = new WeakMap<Mesh, Mesh>()

/** The same triangles, each with three vertices of its own that know which corner they are. */
function withCorners(mesh: Mesh): Mesh {
  if (!unshared.has(mesh)) {
    const { indices } = mesh
    const attributes: Mesh['attributes'] = {}
    for (const [name, { size, data }] of Object.entries(mesh.attributes)) {
      const copy = new Float32Array(indices.length * size)
      for (let i = 0; i < indices.length; i++) {
        for (let k = 0; k < size; k++) copy[i * size + k] = data[indices[i] * size + k]
      }
      attributes[name] = { size, data: copy }
    }
    const corners = new Float32Array(indices.length * 2)
    for (let at = 0; at < corners.length; at += 6) corners[at] = corners[at + 3] = 1
    attributes.counted_corner = { size: 2, data: corners }
    unshared.set(mesh, { attributes, indices: new Uint32Array(indices.length).map((_, i) => i) })
  }
  return unshared.get(mesh)!
}

/** The pass with its materials swapped, into a float target of its size. */
export function recastPass(pass: Pass, key: string, recast: Recast): Pass {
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
  const standIns = new Map<Material, { material: Material; needsCorners: boolean }[]>()
  const draws = pass.draws.flatMap((draw): Draw[] => {
    if (!standIns.has(draw.material)) {
      const each = recast(draw.material).map((material) => ({
        material,
        needsCorners: material.program.vertex.includes('counted_corner'),
      }))
      standIns.set(draw.material, each)
    }
    return standIns.get(draw.material)!.map(({ material, needsCorners }) => ({
      ...draw,
      material,
      mesh: needsCorners ? withCorners(draw.mesh) : draw.mesh,
    }))
  })
  return { name: key, target, clear: { color: [0, 0, 0, 0], depth: depthBits > 0 }, draws }
}

/** Red holds the layers drawn on each pixel. */
export function overdrawPass(pass: Pass, key: string): Pass {
  return recastPass(pass, key, (material) =>
    probed(material, { value: 'vec4(1.0)', blend: 'add', withDiscarded: true }),
  )
}
