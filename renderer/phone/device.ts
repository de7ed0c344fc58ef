import { MAX_TEXT_LENGTH, type PhoneReport } from '../../core/features/phone/messages.ts'
import type { Executor } from '../gl/executor.ts'

/** What the browser tells of the phone. */
export function deviceOf({ gl, host }: Executor, name: string): PhoneReport['device'] {
  const has = (extension: string): boolean => gl.getExtension(extension) !== null
  const sides = [screen.width, screen.height].map((side) => Math.round(side * devicePixelRatio))
  // WebGL 2 means OpenGL ES 3.0, in which shadow samplers, depth textures and ETC2 are required.
  const isEs3 = document.createElement('canvas').getContext('webgl2') !== null
  return {
    name,
    renderer: host.renderer.slice(0, MAX_TEXT_LENGTH),
    software: host.software,
    screen: [Math.max(...sides), Math.min(...sides)],
    capabilities: {
      maxTextureSize: gl.getParameter(gl.MAX_TEXTURE_SIZE) as number,
      depthTextures: isEs3 || has('WEBGL_depth_texture'),
      hardwarePcf: isEs3,
      etc2: isEs3 || has('WEBGL_compressed_texture_etc'),
      astc: has('WEBGL_compressed_texture_astc'),
    },
  }
}
