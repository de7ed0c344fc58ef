import { MathUtils, type Accessor } from '@gltf-transform/core'

/** Copies the elements of `values` at the indices `from`, in that order. Each element has `size` components. */
export function gathered(values: ArrayLike<number>, size: number, from: ArrayLike<number>): Float32Array {
  const copy = new Float32Array(from.length * size)
  for (let i = 0; i < from.length; i++) for (let k = 0; k < size; k++) copy[i * size + k] = values[from[i] * size + k]
  return copy
}

/**
 * An accessor's elements, or only those `used`, with normalised integers decoded. The result may be the accessor's own
 * array.
 */
export function floatsOf(accessor: Accessor, used?: number[]): Float32Array {
  const stored = accessor.getArray()!
  if (!used && stored instanceof Float32Array) return stored
  const floats = used ? gathered(stored, accessor.getElementSize(), used) : new Float32Array(stored)
  if (accessor.getNormalized()) {
    const type = accessor.getComponentType()
    for (let i = 0; i < floats.length; i++) floats[i] = MathUtils.decodeNormalizedInt(floats[i], type)
  }
  return floats
}
