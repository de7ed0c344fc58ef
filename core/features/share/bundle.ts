/** A `.shadowbench` file: a zip of `preset.json` and the files that it names. Its contents are untrusted input. */
import CRC32 from 'crc-32'
import { strFromU8, strToU8, Unzip, UnzipInflate, unzipSync, zipSync, type Zippable } from 'fflate'
import { InputError, within } from '../../base/errors.ts'
import { LIMITS } from '../../base/limits.ts'
import { MIB } from '../../base/units.ts'
import { presetText, readPreset, refsOf } from '../../preset/file.ts'
import type { Preset } from '../../preset/preset.ts'

export const BUNDLE_EXTENSION = 'shadowbench'
export const MAX_BUNDLE_BYTES = 512 * MIB

const PRESET_ENTRY = 'preset.json'
/**
 * The zip is inflated in slices of this size. Deflate expands at most 1,032 times, so a false size is caught within
 * about 32 MiB.
 */
const SLICE_BYTES = 2 ** 15
/** A fixed timestamp, so that the same content gives the same file. Zip stores local time. */
const ENTRY_TIME = new Date(2000, 0, 1)
/** The file type in the top four bits of an entry's attributes. */
const UNIX_LINK = 0o12
const END_MARK = 0x06054b50
const ZIP64_MARK = 0x07064b50
const DAMAGED = 'it is cut off, or is no .shadowbench file'

type Directory = Map<string, { size: number; checksum: number }>

/** Refuses a path that would leave the folder, or name a device or an alternate data stream, on any system. */
function checkName(name: string): void {
  const isBad = (part: string): boolean =>
    /^$|[. ]$|[\\:\p{Cc}]|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/iu.test(part) || part.length > 255
  if (name.split('/').some(isBad)) {
    throw new InputError(`"${name.slice(0, 200)}" is not a plain path inside the file`)
  }
}

export function checkBundleSize(bytes: number, entries: number): void {
  if (entries > LIMITS.folderEntries) throw new InputError(`it holds more than ${LIMITS.folderEntries} files`)
  if (bytes > MAX_BUNDLE_BYTES) throw new InputError(`its files come to more than ${MAX_BUNDLE_BYTES / MIB} MiB`)
}

function unlessDamaged<Value>(work: () => Value): Value {
  try {
    return work()
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(DAMAGED)
  }
}

/**
 * Each entry's CRC-32, in the order of the central directory, since fflate neither checks nor exposes them. The offsets
 * are from PKWARE's APPNOTE, section 4.3.
 */
function* checksumsIn(zip: Uint8Array): Generator<number, never> {
  const view = new DataView(zip.buffer, zip.byteOffset, zip.length)
  const [u16, u32] = [
    (at: number): number => view.getUint16(at, true),
    (at: number): number => view.getUint32(at, true),
  ]
  let end = zip.length - 22
  while (u32(end) !== END_MARK) end--
  const start = u32(end - 20) === ZIP64_MARK ? u32(u32(end - 12) + 48) : u32(end + 16)
  for (let at = start; ; at += 46 + u16(at + 28) + u16(at + 30) + u16(at + 32)) yield u32(at + 16)
}

/** What the zip's directory says of each file. Nothing is inflated. */
function directoryOf(zip: Uint8Array): Directory {
  const directory: Directory = new Map()
  const checksums = checksumsIn(zip)
  let [bytes, entries] = [0, 0]
  unzipSync(zip, {
    filter: ({ name, originalSize, attrs }) => {
      const checksum = checksums.next().value
      checkBundleSize((bytes += originalSize), ++entries)
      checkName(name.replace(/\/$/, ''))
      if (attrs >>> 28 === UNIX_LINK) throw new InputError(`${name} is a link`)
      if (directory.has(name)) throw new InputError(`it holds ${name} twice`)
      if (!name.endsWith('/')) directory.set(name, { size: originalSize, checksum })
      return false
    },
  })
  return directory
}

/** Inflates as a stream, so that it can stop as soon as a file exceeds its stated size. */
function inflate(zip: Uint8Array, directory: Directory): Map<string, Uint8Array> {
  const files = new Map<string, Uint8Array>()
  const begun = new Set<string>()
  const stream = new Unzip((entry) => {
    if (!directory.has(entry.name) || begun.has(entry.name)) return
    const { size, checksum } = directory.get(entry.name)!
    begun.add(entry.name)
    const bytes = new Uint8Array(size)
    let filled = 0
    entry.ondata = (error, chunk, isLast) => {
      if (error) throw error
      if (filled + chunk.length > size) throw new InputError(`${entry.name} is larger than it is said to be`)
      bytes.set(chunk, filled)
      filled += chunk.length
      if (!isLast || filled < size) return
      if (CRC32.buf(bytes) >>> 0 !== checksum) throw new InputError(`${entry.name} is damaged; ask for the file again`)
      files.set(entry.name, bytes)
    }
    entry.start()
  })
  stream.register(UnzipInflate)
  for (let at = 0; at < zip.length && files.size < directory.size; at += SLICE_BYTES) {
    stream.push(zip.subarray(at, at + SLICE_BYTES), at + SLICE_BYTES >= zip.length)
  }
  if (files.size < directory.size) throw new InputError(DAMAGED)
  return files
}

/** By path. */
export function bundleFiles(zip: Uint8Array): Map<string, Uint8Array> {
  return unlessDamaged(() => inflate(zip, directoryOf(zip)))
}

/** Its paths are within the bundle. */
export function bundlePreset(zip: Uint8Array): Preset {
  const text = unlessDamaged(() => {
    const entry = directoryOf(zip).get(PRESET_ENTRY)
    if (!entry) throw new InputError(`it has no ${PRESET_ENTRY} at its top`)
    if (entry.size > LIMITS.descriptorBytes) throw new InputError(`its ${PRESET_ENTRY} is too large to be a preset`)
    return strFromU8(inflate(zip, new Map([[PRESET_ENTRY, entry]])).get(PRESET_ENTRY)!)
  })
  return within(PRESET_ENTRY, () => {
    const preset = readPreset(text)
    for (const { path } of refsOf(preset)) checkName(path)
    return preset
  })
}

export function writeBundle(preset: Preset, files: Map<string, Uint8Array>): Uint8Array {
  const entries: Zippable = { [PRESET_ENTRY]: strToU8(presetText(preset)) }
  for (const [name, bytes] of files) {
    checkName(name)
    entries[name] = [bytes, { level: /\.(png|jpe?g|webp|ktx2)$/i.test(name) ? 0 : 1 }]
  }
  const zip = zipSync(entries, { mtime: ENTRY_TIME })
  // Applies the reader's limits, so that no bundle is written that could not be opened.
  checkBundleSize(zip.length, directoryOf(zip).size)
  return zip
}
