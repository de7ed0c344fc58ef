/** Raw GL calls for what WebGL 1 allows and regl 2.1 does not. Each leaves the GL state as regl last set it. */
import type REGL from 'regl'
import type { Texture } from '../../core/frame/pass.ts'
import { levelCount } from '../../core/frame/texture.ts'
import type { UploadChunk } from '../../core/frame/upload-chunks.ts'

function whileBound(gl: WebGLRenderingContext, texture: REGL.Texture2D, work: () => void): void {
  const previous = gl.getParameter(gl.TEXTURE_BINDING_2D) as WebGLTexture | null
  gl.bindTexture(gl.TEXTURE_2D, (texture as unknown as { _texture: { texture: WebGLTexture } })._texture.texture)
  work()
  gl.bindTexture(gl.TEXTURE_2D, previous)
}

function formatOf(gl: WebGLRenderingContext, { srgb }: Texture): number {
  return srgb ? gl.getExtension('EXT_sRGB')!.SRGB_ALPHA_EXT : gl.RGBA
}

/**
 * Allocates every mip level, empty. regl accepts a mip chain only for square textures, since it halves the shorter side
 * down to 0.
 */
export function allocateLevels(gl: WebGLRenderingContext, into: REGL.Texture2D, texture: Texture): void {
  const format = formatOf(gl, texture)
  whileBound(gl, into, () => {
    for (let level = 0; level < levelCount(texture); level++) {
      const [width, height] = [texture.width >> level || 1, texture.height >> level || 1]
      gl.texImage2D(gl.TEXTURE_2D, level, format, width, height, 0, format, gl.UNSIGNED_BYTE, null)
    }
  })
}

export function uploadChunk(
  gl: WebGLRenderingContext,
  into: REGL.Texture2D,
  texture: Texture,
  chunk: UploadChunk,
): void {
  const { level, x, y, image } = chunk
  whileBound(gl, into, () =>
    gl.texSubImage2D(
      gl.TEXTURE_2D,
      level,
      x,
      y,
      image.width,
      image.height,
      formatOf(gl, texture),
      gl.UNSIGNED_BYTE,
      image.data,
    ),
  )
}

/** regl makes mipmaps only when it uploads. */
export function generateMipmaps(gl: WebGLRenderingContext, texture: REGL.Texture2D): void {
  whileBound(gl, texture, () => gl.generateMipmap(gl.TEXTURE_2D))
}

/**
 * regl insists on a colour attachment, which would make a shadow pass cost more than an engine's, so it is detached.
 */
export function depthOnlyFramebuffer(regl: REGL.Regl, depth: REGL.Texture2D): REGL.Framebuffer2D {
  const gl = regl._gl
  const color = regl.texture({ width: depth.width, height: depth.height })
  const framebuffer = regl.framebuffer({ color, depth, stencil: false })
  framebuffer.use(() => {
    regl.poll()
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, null, 0)
  })
  // The framebuffer still holds a reference, so the texture is freed only with it. Shrink it until then.
  color.resize(1)
  color.destroy()
  return framebuffer
}
