/**
 * Checks the counts in Draco headers against the limits, since the decoder allocates by those and not by the glTF's
 * accessors.
 */
import type { GLTF } from '@gltf-transform/core'
import { extensionIn } from './check.ts'
import { checkCount, checkGeometryBytes } from '../limits.ts'

const METHOD_OFFSET = 8
/** The high byte of the flags. */
const FLAGS_OFFSET = 10
const HAS_METADATA = 0x80
const EDGEBREAKER = 1
/** Three floats: no mesh is without positions. */
const MIN_VERTEX_BYTES = 12

/** Reads the header as in version 2.2 of the bitstream, which glTF prescribes. */
export function dracoCounts(bytes: Buffer): { triangles: number; vertices: number } {
  let at = FLAGS_OFFSET + 1
  const varint = (): number => {
    let value = 0
    for (let scale = 1, byte = 0x80; byte & 0x80; scale *= 0x80)
      value += ((byte = bytes.readUInt8(at++)) & 0x7f) * scale
    return value
  }
  const skip = (length: number): void => void (at += length)
  const skipMetadata = (): void => {
    for (let entries = varint(); entries > 0; entries--) {
      skip(bytes.readUInt8(at++))
      skip(varint())
    }
    for (let children = varint(); children > 0; children--) {
      skip(bytes.readUInt8(at++))
      skipMetadata()
    }
  }
  if (bytes[FLAGS_OFFSET] & HAS_METADATA) {
    for (let attributes = varint(); attributes > 0; attributes--) {
      varint()
      skipMetadata()
    }
    skipMetadata()
  }
  if (bytes[METHOD_OFFSET] !== EDGEBREAKER) return { triangles: varint(), vertices: varint() }
  // Skips the byte for the traversal type.
  at++
  return { vertices: varint(), triangles: varint() }
}

export function checkDraco({ meshes = [], bufferViews = [] }: GLTF.IGLTF, buffers: Buffer[]): void {
  let [triangles, bytes] = [0, 0]
  for (const primitive of meshes.flatMap(({ primitives }) => primitives)) {
    const compressed = extensionIn(primitive, 'KHR_draco_mesh_compression')
    if (!compressed) continue
    const { buffer, byteOffset = 0, byteLength } = bufferViews[compressed.bufferView]
    const counts = dracoCounts(buffers[buffer].subarray(byteOffset, byteOffset + byteLength))
    checkCount('triangles', (triangles += counts.triangles), 'at least')
    checkGeometryBytes((bytes += counts.vertices * MIN_VERTEX_BYTES))
  }
}
