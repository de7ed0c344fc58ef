import { HostError } from '../../core/errors.ts'
import type { Host } from '../../core/run/run.ts'

export const EXTENSIONS = [
  'EXT_blend_minmax',
  'EXT_float_blend',
  'EXT_shader_texture_lod',
  'EXT_sRGB',
  'OES_element_index_uint',
  'OES_standard_derivatives',
  'OES_texture_float',
  'WEBGL_color_buffer_float',
  'WEBGL_depth_texture',
]

export function createContext(canvas: HTMLCanvasElement): WebGLRenderingContext {
  const gl = canvas.getContext('webgl', {
    alpha: false,
    antialias: false,
    depth: false,
    powerPreference: 'high-performance',
  })
  if (!gl) throw new HostError('WebGL is not available: the browser found no GPU and no software renderer')
  const missing = EXTENSIONS.filter((name) => !gl.getExtension(name))
  if (missing.length > 0) throw new HostError(`this GPU's WebGL lacks ${missing.join(', ')}`)
  return gl
}

export function isSoftware(renderer: string): boolean {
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

/** Thrown in place of any figure that was being read when the context went. */
export class ContextLost extends Error {
  override name = 'ContextLost'
}

export function assertAlive(gl: WebGLRenderingContext): void {
  if (gl.isContextLost()) throw new ContextLost('the GL context was lost')
}
