/** Godot's binary resources: .scn, .res, .mesh, .material, .meshlib and the like, compressed or not. */
import { strFromU8 } from 'fflate'
import { decompress } from 'fzstd'
import { InputError } from '../../../base/errors.ts'
import { formatBytes, MIB } from '../../../base/units.ts'
import { BinaryValueReader, ByteReader, damaged } from './binary-values.ts'
import { checkGodotCount } from './limits.ts'
import { bundledNodes } from './packed-scene.ts'
import { dictionaryIn } from './properties.ts'
import { ExternalResource, Resource, type ResourceFile, type Variant } from './variant.ts'

/** Godot has written this format since 4.3. */
const NEWEST_FORMAT = 6
const MAX_UNPACKED_BYTES = 512 * MIB
const FLAG = { namedIds: 1, uids: 2, doubles: 4, scriptClass: 8 }
const REFERENCE = { empty: 0, internal: 2, external: 3 }
const RESERVED_BYTES = 44
const ZSTD = 2
/** Godot's digits leave out z and 9. */
const UID_DIGITS = 'abcdefghijklmnopqrstuvwxy012345678'

function uidText(id: bigint): string | undefined {
  if (id < 0n) return undefined
  const base = UID_DIGITS.length
  return `uid://${id.toString(base).replace(/./g, (digit) => UID_DIGITS[parseInt(digit, base)])}`
}

/** The blocks are compressed one by one. Together they hold a plain file, less its first four bytes. */
function unpacked(reader: ByteReader): Uint8Array {
  const [mode, blockBytes, total] = [reader.uint32(), reader.uint32(), reader.uint32()]
  if (mode !== ZSTD || blockBytes === 0) damaged()
  if (total > MAX_UNPACKED_BYTES) {
    throw new InputError(`the file unpacks to ${formatBytes(total)}; the limit is ${formatBytes(MAX_UNPACKED_BYTES)}`)
  }
  const blocks = reader
    .list(() => reader.uint32(), Math.floor(total / blockBytes) + 1)
    .map((size) => reader.bytes(size))
  const bytes = new Uint8Array(total)
  try {
    for (let start = 0; start < total; start += blockBytes) {
      decompress(blocks[start / blockBytes], bytes.subarray(start, start + blockBytes))
    }
  } catch {
    damaged()
  }
  return bytes
}

/** Reads up to the table of names, and returns the file's flags. */
function readHeader(reader: ByteReader): { flags: number; uid?: string } {
  const [isBigEndian, , major, minor, format] = reader.list(() => reader.uint32(), 5)
  if (isBigEndian) throw new InputError('a big-endian resource is not read; save it again in Godot')
  if (format > NEWEST_FORMAT) {
    throw new InputError(`the binary format of Godot ${major}.${minor} is not read; save it as .tscn or .tres`)
  }
  // The main resource's type, which comes again later, and where import metadata once lay.
  reader.string()
  reader.skip(8)
  const flags = reader.uint32()
  const id = reader.int64()
  if (flags & FLAG.scriptClass) reader.string()
  reader.skip(RESERVED_BYTES)
  return { flags, uid: flags & FLAG.uids ? uidText(id) : undefined }
}

export function readBinaryResource(bytes: Uint8Array): ResourceFile {
  const magic = strFromU8(bytes.subarray(0, 4), true)
  if (magic !== 'RSRC' && magic !== 'RSCC') {
    throw new InputError(bytes.length === 0 ? 'the file is empty' : 'this is not a Godot resource')
  }
  const embedded = new Map<number, Resource>()
  const reference = (): Variant => {
    const kind = reader.uint32()
    if (kind === REFERENCE.internal) return embedded.get(reader.uint32()) ?? null
    if (kind === REFERENCE.external) return externals.at(reader.uint32()) ?? null
    return kind === REFERENCE.empty ? null : damaged()
  }
  const isPacked = magic === 'RSCC'
  const reader: BinaryValueReader = new BinaryValueReader(
    isPacked ? unpacked(new ByteReader(bytes.subarray(4))) : bytes,
    reference,
  )
  if (!isPacked) reader.skip(4)
  const { flags, uid } = readHeader(reader)
  reader.hasDoubles = (flags & FLAG.doubles) !== 0
  reader.names = reader.list(() => reader.string())
  const externals = reader.list(
    () => new ExternalResource(reader.string(), reader.string(), uidText(flags & FLAG.uids ? reader.int64() : -1n)),
  )
  const entries = reader.list(() => ({ path: reader.string(), start: Number(reader.int64()) }))
  checkGodotCount('sections', entries.length)

  // Each resource comes after those that it names, and the main one is last.
  const resources = entries.map(({ path, start }, index) => {
    reader.skip(start - reader.at)
    const resource = new Resource(reader.string(), new Map(reader.list(() => [reader.name(), reader.value()])))
    embedded.set(flags & FLAG.namedIds ? index : Number(path.replace('local://', '')), resource)
    return resource
  })
  const resource = resources.at(-1) ?? damaged()
  if (resource.type !== 'PackedScene') return { resource, nodes: [], externals, uid }
  const nodes = bundledNodes(dictionaryIn(resource.properties, '_bundled'))
  return { resource: new Resource('PackedScene'), nodes, externals, uid }
}
