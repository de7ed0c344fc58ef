import { InputError } from '../../../core/base/errors.ts'
import { countChecker } from '../../../core/base/limits.ts'
import { MIB } from '../../../core/base/units.ts'

/** The limits on a model, keyed by the words that the error uses. docs/reference/inputs.md states the same figures. */
export const checkCount = countChecker('the model', {
  /** As stored: a mesh counts once, however often it is placed. */
  triangles: 20_000_000,
  'triangles as drawn': 250_000_000,
  /** GPU instances count too. */
  nodes: 200_000,
  /** A node draws a part for each material that it uses. */
  draws: 500_000,
  meshes: 100_000,
  /** As stored. */
  primitives: 100_000,
  accessors: 500_000,
  buffers: 20_000,
  materials: 20_000,
  'morph targets': 100_000,
  joints: 200_000,
  lights: 1024,
  /** As stored, with those of the maps that are not drawn. */
  textures: 20_000,
  /** As stored. Each texture is decoded whole before it is reduced. */
  texels: 2 ** 31,
  'material libraries': 1024,
  /** The time to cut one into triangles can grow with the square of this. */
  'corners in one concave polygon': 100_000,
  'records in one list': 5_000_000,
  /** An FBX array counts as one. */
  'values in one record': 5_000_000,
})

/** The size limit for a file or a chunk that is read as a string. */
export const MAX_TEXT_BYTES = 500 * MIB
export const MAX_JSON_VALUES = 10_000_000
/** The size limit for vertices and indices, once they are decompressed. */
const MAX_GEOMETRY_BYTES = 2 ** 30

export function checkGeometryBytes(bytes: number): void {
  if (bytes > MAX_GEOMETRY_BYTES)
    throw new InputError(`its geometry unpacks to more than ${MAX_GEOMETRY_BYTES / MIB} MiB`)
}

/** Throws unless every value is still finite as a 32-bit float. */
export function checkNumbers(owner: string, values: Iterable<unknown>): void {
  for (const value of values) {
    if (typeof value === 'number' && Number.isFinite(Math.fround(value))) continue
    throw new InputError(`${owner} has a value that is NaN, infinite or not a number`)
  }
}
