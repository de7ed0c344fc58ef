import { Accessor, MathUtils } from '@gltf-transform/core'

/** An accessor's values, with normalised integers made fractions. It may be the accessor's own array: do not change it. */
export function floatsOf(accessor: Accessor): Float32Array {
  const stored = accessor.getArray()!
  if (stored instanceof Float32Array) return stored
  const floats = new Float32Array(stored)
  const type = accessor.getComponentType()
  if (accessor.getNormalized() && type !== Accessor.ComponentType.UNSIGNED_INT) {
    for (let i = 0; i < floats.length; i++) floats[i] = MathUtils.decodeNormalizedInt(floats[i], type)
  }
  return floats
}
