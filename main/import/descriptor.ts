/** Descriptor files: reading one, and finding the one that belongs to an image. */
import { readdir } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { InputError } from '../../core/errors.ts'
import { DESCRIPTOR_EXTENSIONS } from '../../core/formats/extensions.ts'
import { LIMITS } from '../../core/formats/limits.ts'
import { extensionOf, stemOf } from '../../core/formats/names.ts'
import { readDescriptor } from '../../core/formats/descriptor.ts'
import type { Sheet } from '../../core/formats/sheet.ts'
import { blaming, byName, checkBytes, readInput, type InputFile } from './files.ts'
import { locatePages } from './locate.ts'

export interface Descriptor {
  file: InputFile
  text: string
  sheet: Sheet
}

/** A hint must not slow an import down, however many files lie beside the image. */
const MAX_NEIGHBOURS = 32
const MAX_NEIGHBOUR_BYTES = 2 ** 20

export async function openDescriptor(file: InputFile): Promise<Descriptor> {
  // UTF-8, or UTF-16 by its byte order mark, as Adobe Animate writes.
  const { legacyHookDecode } = await import('@exodus/bytes/encoding-lite.js')
  return blaming(file.name, 'the descriptor is malformed', async () => {
    checkBytes(file.bytes.length, LIMITS.descriptorBytes)
    const text = legacyHookDecode(file.bytes)
    return { file, text, sheet: await readDescriptor(text, file.name) }
  })
}

/** The name of a descriptor in the image's folder that cuts it into frames. */
export async function descriptorBeside(image: InputFile): Promise<string | undefined> {
  const folder = dirname(image.path)
  const isNamesake = (name: string): boolean => stemOf(name) === stemOf(image.name)
  const names = (await readdir(folder).catch(() => []))
    .filter((name) => DESCRIPTOR_EXTENSIONS.includes(extensionOf(name)))
    .filter((name) => isNamesake(name) || extensionOf(name) !== 'meta')
    .sort((a, b) => Number(isNamesake(b)) - Number(isNamesake(a)) || byName(a, b))
  for (const name of names.slice(0, MAX_NEIGHBOURS)) {
    try {
      const file = await readInput(join(folder, name), isNamesake(name) ? LIMITS.descriptorBytes : MAX_NEIGHBOUR_BYTES)
      if (!isNamesake(name) && !file.bytes.includes(image.name)) continue
      const { sheet } = await openDescriptor(file)
      if (!sheet.sidecar && (await locatePages(file.path, sheet.pages)).paths.includes(image.path)) return name
    } catch (error) {
      // The user did not ask for this file, so its faults are not theirs to hear.
      if (!(error instanceof InputError)) throw error
    }
  }
  return undefined
}
