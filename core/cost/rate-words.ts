import type { RateName } from './profile.ts'

export const RATE_WORDS: Record<RateName, { title: string; unit: string }> = {
  fill: { title: 'Opaque fill', unit: 'Gpixels/s' },
  blendedFill: { title: 'Blended fill', unit: 'Gpixels/s' },
  texture: { title: 'Texture', unit: 'Gtexels/s' },
  alu32: { title: '32-bit arithmetic', unit: 'GFLOP/s' },
  alu16: { title: '16-bit arithmetic', unit: 'GFLOP/s' },
  bandwidth: { title: 'Bandwidth', unit: 'GB/s' },
  triangles: { title: 'Triangles', unit: 'M/s' },
  varyings: { title: 'Varyings', unit: 'Gvalues/s' },
}
