/**
 * The GL objects behind textures, targets and meshes. They are made on first use, and freed when no held pass uses
 * them.
 */
import type REGL from 'regl'
import { InputError } from '../../core/base/errors.ts'
import {
  materialsOf,
  samplersOf,
  type Attributes,
  type Instances,
  type Mesh,
  type Pass,
  type Program,
  type Sampled,
  type RenderTarget,
  type Texture,
} from '../../core/frame/pass.ts'
import { hasMipmaps } from '../../core/frame/texture.ts'
import { chunksOf, type UploadChunk } from '../../core/frame/upload-chunks.ts'
import { allocateLevels, depthOnlyFramebuffer, uploadChunk } from './beyond-regl.ts'
import { withoutStatusCheck } from './intercept.ts'
import { Programs } from './programs.ts'

type ResourceKey = string | Mesh | Instances
type Track = <GlObject extends { destroy(): void }>(object: GlObject) => GlObject
type GlAttributes = Record<string, { buffer: REGL.Buffer; size: number; divisor: number }>

export interface GlMesh {
  attributes: GlAttributes
  elements: REGL.Elements
}

export interface GlTarget {
  framebuffer: REGL.Framebuffer2D
  texture: REGL.Texture2D
  /** The names of the `once` passes that have already been drawn into it. */
  baked: Set<string>
}

interface TextureUpload {
  texture: REGL.Texture2D
  /** The chunks that are still to be uploaded. */
  chunks: Iterator<UploadChunk>
  stagedBytes: number
}

const MAX_STAGED_BYTES = 2 ** 24

function samplingOf(sampled: Sampled): REGL.Texture2DOptions {
  if (sampled.filter === 'nearest') {
    return { mag: 'nearest', min: hasMipmaps(sampled) ? 'nearest mipmap nearest' : 'nearest' }
  }
  const minified = sampled.filter === 'trilinear' ? 'linear mipmap linear' : 'linear mipmap nearest'
  return { mag: 'linear', min: hasMipmaps(sampled) ? minified : 'linear' }
}

const SAMPLE_ONCE: Program = {
  name: 'sample once',
  vertex: 'attribute float place; void main() { gl_PointSize = 1.0; gl_Position = vec4(place, 0.0, 0.0, 1.0); }',
  fragment: 'uniform lowp sampler2D used; void main() { gl_FragColor = texture2D(used, vec2(0.0)); }',
}

export class Resources {
  private readonly live = new Map<ResourceKey, { value: unknown; objects: { destroy(): void }[] }>()

  constructor(
    private readonly regl: REGL.Regl,
    private readonly programs: Programs,
  ) {}

  private own<Value>(key: ResourceKey, make: (track: Track) => Value): Value {
    if (!this.live.has(key)) {
      const objects: { destroy(): void }[] = []
      this.live.set(key, { value: make((object) => (objects.push(object), object)), objects })
    }
    return this.live.get(key)!.value as Value
  }

  private checkSize({ width, height }: Sampled): void {
    const limit = this.regl.limits.maxTextureSize
    if (Math.max(width, height) > limit) {
      throw new InputError(`the scene needs a ${width}×${height} texture, and this GPU takes at most ${limit} a side`)
    }
  }

  private buffers(attributes: Attributes, divisor: number, track: Track): GlAttributes {
    return Object.fromEntries(
      Object.entries(attributes).map(([name, { size, data }]) => [
        name,
        { size, divisor, buffer: track(this.regl.buffer(data)) },
      ]),
    )
  }

  instances(instances: Instances): GlAttributes {
    return this.own(instances, (track) => this.buffers(instances.attributes, 1, track))
  }

  mesh(mesh: Mesh): GlMesh {
    return this.own(mesh, (track) => ({
      attributes: this.buffers(mesh.attributes, 0, track),
      elements: track(this.regl.elements({ primitive: 'triangles', data: mesh.indices })),
    }))
  }

  private uploadOf(sampled: Texture): TextureUpload {
    return this.own(sampled.key, (track) => {
      this.checkSize(sampled)
      const [wrapS, wrapT] = sampled.wrap ?? (['clamp', 'clamp'] as const)
      const texture = track(this.regl.texture({ width: 1, height: 1, wrapS, wrapT, ...samplingOf(sampled) }))
      allocateLevels(this.regl._gl, texture, sampled)
      return { texture, chunks: chunksOf(sampled), stagedBytes: 0 }
    })
  }

  /**
   * A driver keeps a staging copy of each chunk until the texture is next used. Drawing one offscreen point with it
   * frees them.
   */
  private flushStaging(texture: REGL.Texture2D): void {
    const { regl } = this

    const sampleOnce = this.programs.command(SAMPLE_ONCE, 'point', () => ({
      attributes: { place: { constant: 0 } },
      uniforms: { used: regl.prop<{ texture: unknown }, 'texture'>('texture') },
      framebuffer: regl.prop<{ framebuffer: REGL.Framebuffer2D }, 'framebuffer'>('framebuffer'),
      primitive: 'points',
      count: 1,
    }))
    const framebuffer = withoutStatusCheck(regl._gl, () => regl.framebuffer({ radius: 1, depthStencil: false }))
    sampleOnce({ texture, framebuffer })
    framebuffer.destroy()
    regl._gl.flush()
  }

  /** Returns false if no chunk was left. */
  private uploadNextChunk(sampled: Texture): boolean {
    const upload = this.uploadOf(sampled)
    try {
      const { done, value } = upload.chunks.next()
      if (done) return false
      uploadChunk(this.regl._gl, upload.texture, sampled, value)
      upload.stagedBytes += value.image.data.length
      if (upload.stagedBytes > MAX_STAGED_BYTES) {
        this.flushStaging(upload.texture)
        upload.stagedBytes = 0
      }
      return true
    } catch (error) {
      // Otherwise the partly uploaded texture would be taken for a complete one.
      this.free(sampled.key)
      throw error
    }
  }

  texture(sampled: Sampled): REGL.Texture2D {
    if (sampled.kind === 'target') return this.target(sampled).texture
    while (this.uploadNextChunk(sampled));
    return this.uploadOf(sampled).texture
  }

  /**
   * Uploads what the passes lack, a chunk or a mesh at each step. `texture` finishes an upload that is needed sooner.
   */
  *uploads(passes: Pass[]): Generator<void> {
    for (const [, sampled] of materialsOf(passes).flatMap(samplersOf)) {
      if (sampled.kind === 'texture') while (this.uploadNextChunk(sampled)) yield
    }
    for (const { draws } of passes) {
      for (const { mesh } of draws) {
        if (this.live.has(mesh)) continue
        this.mesh(mesh)
        yield
      }
    }
  }

  target(target: RenderTarget): GlTarget {
    return this.own(target.key, (track) => {
      this.checkSize(target)
      const { regl } = this
      const size = { width: target.width, height: target.height }
      if (target.color === null) {
        const texture = track(
          regl.texture({ ...size, format: 'depth', type: target.depthBits === 16 ? 'uint16' : 'uint32' }),
        )
        return {
          framebuffer: track(withoutStatusCheck(regl._gl, () => depthOnlyFramebuffer(regl, texture))),
          texture,
          baked: new Set<string>(),
        }
      }
      const options = { ...size, ...samplingOf(target), type: target.color === 'float' ? 'float' : 'uint8' } as const
      const texture = track(regl.texture(options))
      // Only with a stencil does WebGL 1 promise 24 bits of depth.
      const depth = target.depthBits > 0
      const framebuffer = track(
        withoutStatusCheck(regl._gl, () => regl.framebuffer({ color: texture, depth, stencil: depth })),
      )
      // regl refuses to attach an sRGB texture, which EXT_sRGB allows, so the attached one is given new storage.
      if (target.color === 'srgb8') texture({ ...options, format: 'srgba' })
      return { framebuffer, texture, baked: new Set<string>() }
    })
  }

  private free(key: ResourceKey): void {
    for (const object of this.live.get(key)!.objects) object.destroy()
    this.live.delete(key)
  }

  /** Frees every resource that the passes do not use, and returns whether there was any. */
  keepOnly(passes: Pass[]): boolean {
    const named = new Set<ResourceKey>()
    for (const pass of passes) {
      named.add(pass.target.key)
      for (const draw of pass.draws) named.add(draw.mesh).add(draw.instances ?? draw.mesh)
    }
    for (const [, sampled] of materialsOf(passes).flatMap(samplersOf)) named.add(sampled.key)
    const before = this.live.size
    for (const key of this.live.keys()) if (!named.has(key)) this.free(key)
    return this.live.size < before
  }
}
