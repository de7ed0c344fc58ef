/** Which models an FBX file's animations move. Exporters key every object when they bake, so a curve alone says little. */
import { checkGeometryBytes } from '../limits.ts'
import type { FbxObject } from './objects.ts'

const MOVED_PROPERTIES = ['Lcl Translation', 'Lcl Rotation', 'Lcl Scaling']
/** Baked keys of a still object differ by rounding. */
const TOLERANCE = 1e-4

export function animatedModels(models: FbxObject[]): FbxObject[] {
  let bytes = 0
  return models.filter(({ links }) => {
    // By channel, since two takes may each hold a model still in another place.
    const firstKeys = new Map<string, number>()
    const varies = (channel: string, curve: FbxObject): boolean => {
      const array = curve.fields().array('KeyValueFloat')
      if (!array?.length) return false
      checkGeometryBytes((bytes += array.length * Float32Array.BYTES_PER_ELEMENT))
      const keys = array.read()
      const first = firstKeys.get(channel) ?? keys[0]
      firstKeys.set(channel, first)
      return keys.some((key) => Math.abs(key - first) > TOLERANCE * Math.max(1, Math.abs(first)))
    }
    return links.some(
      ({ object: curves, property = '' }) =>
        MOVED_PROPERTIES.includes(property) &&
        curves.links.some(({ object, property: axis }) => varies(`${property} ${axis}`, object)),
    )
  })
}
