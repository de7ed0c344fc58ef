import { InputError } from '../../../core/errors.ts'

/** The most that a model may hold. docs/inputs.md states the same figures. */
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
  /** Vertices and indices, once they are decompressed. */
  geometryBytes: 2 ** 30,
  /** The converter works in 2 GiB, and needs many times a file's size. */
  convertedBytes: 256 * 2 ** 20,
}

export function checkCount(what: keyof typeof MODEL_LIMITS, count: number): void {
  const limit = MODEL_LIMITS[what]
  if (count <= limit) return
  const text = (value: number): string => value.toLocaleString('en')
  throw new InputError(`the model has ${text(count)} ${what}; the limit is ${text(limit)}`)
}

export function checkGeometryBytes(bytes: number): void {
  const limitMiB = MODEL_LIMITS.geometryBytes / 2 ** 20
  if (bytes > MODEL_LIMITS.geometryBytes) throw new InputError(`its geometry unpacks to more than ${limitMiB} MiB`)
}
