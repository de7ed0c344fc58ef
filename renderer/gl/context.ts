import { HostError } from '../../core/base/errors.ts'
import { materialsOf, samplersOf, type Pass, type Sampled } from '../../core/frame/pass.ts'
import type { Host } from '../../core/scene/result.ts'

/** Counting blends into float targets, with shaders that compute mip levels. Many phones lack these extensions. */
const FOR_COUNTING = [
  'OES_texture_float',
  'WEBGL_color_buffer_float',
  'EXT_float_blend',
  'OES_standard_derivatives',
  'EXT_shader_texture_lod',
]

/** Each is optional until a pass needs it. */
export const EXTENSIONS = [
  ...FOR_COUNTING,
  'ANGLE_instanced_arrays',
  'EXT_blend_minmax',
  'EXT_sRGB',
  'OES_element_index_uint',
  'WEBGL_depth_texture',
]

const REQUIRED_BY_SHADER = /#extension GL_(\w+) *: *require/g

function extensionsOf(sampled: Sampled): string[] {
  if (sampled.kind === 'texture') return sampled.srgb ? ['EXT_sRGB'] : []
  if (sampled.color === null) return ['WEBGL_depth_texture']
  return { rgba8: [], srgb8: ['EXT_sRGB'], float: FOR_COUNTING }[sampled.color]
}

function extensionsFor(pass: Pass): string[] {
  const materials = materialsOf([pass])
  return [
    ...extensionsOf(pass.target),
    ...materials.flatMap(samplersOf).flatMap(([, sampled]) => extensionsOf(sampled)),
    ...materials.flatMap(({ program }) => [...program.fragment.matchAll(REQUIRED_BY_SHADER)].map(([, name]) => name)),
    ...(materials.some(({ blend }) => blend === 'min') ? ['EXT_blend_minmax'] : []),
    ...(pass.draws.some(({ instances }) => instances) ? ['ANGLE_instanced_arrays'] : []),
    ...(pass.draws.some(({ mesh }) => mesh.indices instanceof Uint32Array) ? ['OES_element_index_uint'] : []),
  ]
}

/** `has` says whether the context has an extension. */
export function assertDrawable(pass: Pass, has: (extension: string) => boolean): void {
  if (EXTENSIONS.every(has)) return
  const missing = [...new Set(extensionsFor(pass))].filter((name) => !has(name))
  if (missing.length > 0) throw new HostError(`this GPU's WebGL lacks ${missing.join(', ')}`)
}

export function createContext(canvas: HTMLCanvasElement): WebGLRenderingContext {
  const gl = canvas.getContext('webgl', {
    alpha: false,
    antialias: false,
    depth: false,
    powerPreference: 'high-performance',
  })
  if (!gl) throw new HostError('WebGL is not available: the browser found no GPU and no software renderer')
  return gl
}

function isSoftware(renderer: string): boolean {
  return /swiftshader|llvmpipe|softpipe|lavapipe|basic render|software/i.test(renderer)
}

export function hostOf(gl: WebGLRenderingContext): Host {
  const names = gl.getExtension('WEBGL_debug_renderer_info')
  const renderer = gl.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER) as string
  return {
    renderer,
    software: isSoftware(renderer),
    clock: gl.getExtension('EXT_disjoint_timer_query') ? 'gpu-timer' : 'wall',
  }
}

/** Thrown when the GL context is lost during a measurement, so that no invalid figure is returned. */
export class ContextLost extends Error {
  override name = 'ContextLost'
  override message = 'the GL context was lost'
}

/**
 * Whether the GPU process is alive. After it dies, `isContextLost` and `getError` report nothing until a later task,
 * while reads come back blank. So this queries that process for a value that is always 1. It is a round trip, so keep
 * it out of timed code.
 */
export function isGpuProcessAlive(gl: WebGLRenderingContext): boolean {
  return gl.getParameter(gl.SAMPLE_COVERAGE_VALUE) === 1
}

export function assertAlive(gl: WebGLRenderingContext): void {
  if (gl.isContextLost()) throw new ContextLost()
}
