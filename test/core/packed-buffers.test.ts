import fc from 'fast-check'
import { expect, test } from 'vitest'
import { bytesOf, pack, unpack } from '../../core/base/packed-buffers.ts'

test('any data comes back the same, in pieces of any size', () => {
  const text = fc.oneof(fc.string(), fc.constantFrom('\0', '\0\0', '\0Uint8Array 0 1'))
  const view = fc.uint16Array({ minLength: 1 }).map((array) => array.subarray(1))
  const item = fc.oneof(text, fc.integer(), fc.uint8Array(), view, fc.uint32Array(), fc.float32Array())
  const property = fc.property(
    fc.array(fc.dictionary(fc.string(), item)),
    fc.integer({ min: 1, max: 50 }),
    (value, step) => {
      const packed = pack(value)
      const bytes = new Uint8Array(packed.byteLength)
      for (let at = 0; at < bytes.length; at += step) bytes.set(bytesOf(packed, at, step), at)
      expect(unpack(packed.text, bytes.buffer)).toEqual(value)
    },
  )
  fc.assert(property, { seed: 1 })
})

test('an array that is held twice travels once, and is still one', () => {
  const array = new Float32Array(10)
  const packed = pack([array, { array }])
  const [first, second] = unpack<[unknown, { array: unknown }]>(packed.text, bytesOf(packed).buffer)
  expect(packed.byteLength).toBe(40)
  expect(second.array).toBe(first)
})
