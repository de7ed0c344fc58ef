import { MathUtils, type Accessor } from '@gltf-transform/core'
import { gathered } from '../vertices.ts'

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
