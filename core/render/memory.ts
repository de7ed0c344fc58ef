/** The memory that an engine would hold for a frame's textures, without driver overhead. */
import type { Size } from '../scene/image.ts'
import { materialsOf, samplersOf, type Pass, type Storage } from './pass.ts'

function blockOf({ format, hasAlpha }: Storage): { side: number; bytes: number } {
  switch (format) {
    case 'rgba8':
    case 'depth32':
      return { side: 1, bytes: 4 }
    case 'depth16':
      return { side: 1, bytes: 2 }
    case 'etc2':
      return { side: 4, bytes: hasAlpha ? 16 : 8 }
    case 'astc4x4':
      return { side: 4, bytes: 16 }
    case 'astc6x6':
      return { side: 6, bytes: 16 }
  }
}

export function isDepth({ format }: Storage): boolean {
  return format === 'depth16' || format === 'depth32'
}

export function bytesPerTexel(storage: Storage): number {
  const { side, bytes } = blockOf(storage)
  return bytes / side ** 2
}

/** Every level down to 1×1, each side halved and rounded down as GLES 3, Vulkan and Metal do. */
export function mipSizes({ width, height }: Size): Size[] {
  const levels = 32 - Math.clz32(Math.max(width, height))
  return Array.from({ length: levels }, (_, level) => ({
    width: Math.max(1, width >> level),
    height: Math.max(1, height >> level),
  }))
}

export function storageBytes(storage: Storage): number {
  if (storage.bytes !== undefined) return storage.bytes
  const { side, bytes } = blockOf(storage)
  return (storage.mipmaps ? mipSizes(storage) : [storage]).reduce(
    (sum, { width, height }) => sum + Math.ceil(width / side) * Math.ceil(height / side) * bytes,
    0,
  )
}

/** Each texture and shadow map that a frame samples, once. What only a bake samples is not shipped. */
export function storagesOf(passes: Pass[]): Storage[] {
  const sampled = materialsOf(passes.filter((pass) => !pass.once)).flatMap(samplersOf)
  const byKey = new Map(sampled.map(([, { key, storage }]) => [key, storage]))
  return [...byKey.values()].filter((storage) => storage !== undefined)
}

export function memoryOf(storages: Storage[]): { shadowMapBytes: number; textureBytes: number } {
  const total = (some: Storage[]): number => some.reduce((sum, storage) => sum + storageBytes(storage), 0)
  return {
    shadowMapBytes: total(storages.filter(isDepth)),
    textureBytes: total(storages.filter((storage) => !isDepth(storage))),
  }
}
