/** A `.shadowbench` file: a zip of `preset.json` and the files that it names. It is data, and trusted in nothing. */
import { strFromU8, strToU8, Unzip, UnzipInflate, unzipSync, zipSync, type Zippable } from 'fflate'
import { InputError, within } from '../errors.ts'
import { LIMITS } from '../formats/limits.ts'
import { presetText, readPreset, refsOf } from '../preset/file.ts'
import type { Preset } from '../preset/preset.ts'

export const BUNDLE_EXTENSION = 'shadowbench'
export const MOST_BUNDLE_BYTES = 512 * 2 ** 20

const PRESET_ENTRY = 'preset.json'
/** Deflate grows at most 1,032 times, so a false size is caught within 32 MiB. */
const SLICE_BYTES = 2 ** 15
/** Fixed, so that the same content gives the same file. A zip's times are local. */
const ENTRY_TIME = new Date(2000, 0, 1)
/** The file type in the top four bits of an entry's attributes. */
const UNIX_LINK = 0o12
const DAMAGED = 'it is cut off, or is no .shadowbench file'

/** Refuses what would leave the folder, or be a device or a stream, on any system. */
function checkName(name: string): void {
  const isBad = (part: string): boolean =>
    /^$|[. ]$|[\\:\p{Cc}]|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/iu.test(part) || part.length > 255
  if (name.split('/').some(isBad)) {
    throw new InputError(`"${name.slice(0, 200)}" is not a plain path inside the file`)
  }
}

export function checkBundleSize(bytes: number, entries: number): void {
  if (entries > LIMITS.folderEntries) throw new InputError(`it holds more than ${LIMITS.folderEntries} files`)
  if (bytes > MOST_BUNDLE_BYTES) throw new InputError(`its files come to more than ${MOST_BUNDLE_BYTES / 2 ** 20} MiB`)
}

function unlessDamaged<Value>(work: () => Value): Value {
  try {
    return work()
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(DAMAGED)
  }
}

/** Each file's size, from the zip's directory. Nothing is inflated. */
function sizesIn(zip: Uint8Array): Map<string, number> {
  const sizes = new Map<string, number>()
  let [bytes, entries] = [0, 0]
  unzipSync(zip, {
    filter: ({ name, originalSize, attrs }) => {
      checkBundleSize((bytes += originalSize), ++entries)
      checkName(name.replace(/\/$/, ''))
      if (attrs >>> 28 === UNIX_LINK) throw new InputError(`${name} is a link`)
      if (sizes.has(name)) throw new InputError(`it holds ${name} twice`)
      if (!name.endsWith('/')) sizes.set(name, originalSize)
      return false
    },
  })
  return sizes
}

/** As a stream, which stops at the first byte past a stated size. */
function inflate(zip: Uint8Array, sizes: Map<string, number>): Map<string, Uint8Array> {
  const files = new Map<string, Uint8Array>()
  const begun = new Set<string>()
  const stream = new Unzip((entry) => {
    const size = sizes.get(entry.name)
    if (size === undefined || begun.has(entry.name)) return
    begun.add(entry.name)
    const bytes = new Uint8Array(size)
    let filled = 0
    entry.ondata = (error, chunk, isLast) => {
      if (error) throw error
      if (filled + chunk.length > size) throw new InputError(`${entry.name} is larger than it is said to be`)
      bytes.set(chunk, filled)
      filled += chunk.length
      if (isLast && filled === size) files.set(entry.name, bytes)
    }
    entry.start()
  })
  stream.register(UnzipInflate)
  for (let at = 0; at < zip.length && files.size < sizes.size; at += SLICE_BYTES) {
    stream.push(zip.subarray(at, at + SLICE_BYTES), at + SLICE_BYTES >= zip.length)
  }
  if (files.size < sizes.size) throw new InputError(DAMAGED)
  return files
}

/** By path. */
export function bundleFiles(zip: Uint8Array): Map<string, Uint8Array> {
  return unlessDamaged(() => inflate(zip, sizesIn(zip)))
}

/** Its paths are within the bundle. */
export function bundlePreset(zip: Uint8Array): Preset {
  const text = unlessDamaged(() => {
    const size = sizesIn(zip).get(PRESET_ENTRY)
    if (size === undefined) throw new InputError(`it has no ${PRESET_ENTRY} at its top`)
    if (size > LIMITS.descriptorBytes) throw new InputError(`its ${PRESET_ENTRY} is too large to be a preset`)
    return strFromU8(inflate(zip, new Map([[PRESET_ENTRY, size]])).get(PRESET_ENTRY)!)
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
  // What could not be opened is never written.
  checkBundleSize(zip.length, sizesIn(zip).size)
  return zip
}
