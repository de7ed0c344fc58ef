import { InputError } from '../../../core/errors.ts'

/** The most that a model may hold, under the words that a refusal uses. docs/inputs.md states the same figures. */
export const MODEL_LIMITS = {
  /** As drawn: instances count. */
  triangles: 20_000_000,
  /** GPU instances count too. */
  nodes: 200_000,
  /** A node draws a part for each material that it uses. */
  draws: 500_000,
  accessors: 1_000_000,
  lights: 1024,
  textures: 4096,
  'material libraries': 1024,
  /** The time to cut one into triangles can grow with the square of this. */
  'corners in one concave polygon': 10_000,
  'records in one list': 1_000_000,
}

/** Vertices and indices, once they are decompressed. */
const GEOMETRY_BYTES = 2 ** 30
/** Of FBX, OBJ and glTF's JSON, which must fit in a string. */
export const TEXT_BYTES = 256 * 2 ** 20

/** `at least` is for a count that was stopped early. */
export function checkCount(what: keyof typeof MODEL_LIMITS, count: number, how?: 'at least'): void {
  const limit = MODEL_LIMITS[what]
  if (count <= limit) return
  const text = (value: number): string => value.toLocaleString('en')
  throw new InputError(`the model has ${how ? `${how} ` : ''}${text(count)} ${what}; the limit is ${text(limit)}`)
}

export function checkGeometryBytes(bytes: number): void {
  if (bytes > GEOMETRY_BYTES) throw new InputError(`its geometry unpacks to more than ${GEOMETRY_BYTES / 2 ** 20} MiB`)
}
