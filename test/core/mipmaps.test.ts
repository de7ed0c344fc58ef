import fc from 'fast-check'
import { expect, test } from 'vitest'
import { halved, transferOf } from '../../core/frame/texture.ts'

test('a mip texel is the rounded mean of four, channel by channel', () => {
  const mean = (data: Uint8Array, k: number) => Math.round((data[k] + data[4 + k] + data[8 + k] + data[12 + k]) / 4)
  fc.assert(
    fc.property(fc.uint8Array({ minLength: 16, maxLength: 16 }), (data) => {
      const half = halved({ width: 2, height: 2, data }, transferOf(false))
      expect([...half.data]).toEqual([0, 1, 2, 3].map((k) => mean(data, k)))
    }),
    { seed: 1, numRuns: 500 },
  )
})
