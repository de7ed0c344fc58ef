import { MathUtils, type Accessor } from '@gltf-transform/core'

/** Elements from `first` up to but not including `end`. */
export interface Range {
  first: number
  end: number
}

/** An accessor's values, with normalised integers made fractions. Floats are not copied. */
export function floatsOf(accessor: Accessor, range?: Range): Float32Array {
  const [all, size] = [accessor.getArray()!, accessor.getElementSize()]
  const isWhole = !range || (range.end - range.first) * size === all.length
  const stored = isWhole ? all : all.subarray(range.first * size, range.end * size)
  if (stored instanceof Float32Array) return stored
  const floats = new Float32Array(stored)
  if (accessor.getNormalized()) {
    const type = accessor.getComponentType()
    for (let i = 0; i < floats.length; i++) floats[i] = MathUtils.decodeNormalizedInt(floats[i], type)
  }
  return floats
}
