/** Descriptor files: reading one, finding its images, and finding the one that belongs to an image. */
import { readdir } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { InputError } from '../../core/base/errors.ts'
import type { Finding } from '../../core/base/finding.ts'
import { LIMITS } from '../../core/base/limits.ts'
import { baseName, extensionOf, stemOf } from '../../core/base/names.ts'
import { MIB } from '../../core/base/units.ts'
import type { AtlasDescriptor } from '../../core/formats/atlas/descriptor.ts'
import { readDescriptor } from '../../core/formats/atlas/read-descriptor.ts'
import { DESCRIPTOR_EXTENSIONS, IMAGE_EXTENSIONS } from '../../core/formats/extensions.ts'
import { withErrorContext, byName, checkBytes, readInput, type InputFile } from './files.ts'
import { GODOT_ROOT, isRelative, Locator } from './locate.ts'

export interface DescriptorFile {
  file: InputFile
  text: string
  descriptor: AtlasDescriptor
}

/** Limits on the search in `descriptorBeside`, which only gives a hint and must not slow an import down. */
const MAX_NEIGHBOURS = 32
const MAX_NEIGHBOUR_BYTES = MIB

export async function openDescriptor(file: InputFile): Promise<DescriptorFile> {
  // UTF-8, or UTF-16 by its byte order mark, as Adobe Animate writes.
  const { legacyHookDecode } = await import('@exodus/bytes/encoding-lite.js')
  return withErrorContext(file.name, 'the descriptor is malformed', async () => {
    checkBytes(file.bytes.length, LIMITS.descriptorBytes)
    const text = legacyHookDecode(file.bytes)
    return { file, text, descriptor: await readDescriptor(text, file.name) }
  })
}

function whyMissing(file: string | undefined, stem: string): string {
  if (!file) return `it names no image, and there is no ${stem}.png beside it`
  const isElsewhere = !file.startsWith(GODOT_ROOT) && !isRelative(file)
  return isElsewhere
    ? `its image is named by a URL or an absolute path, which is not followed; put ${baseName(file)} beside it`
    : `its image ${file} is missing`
}

async function namesakeImage(descriptorPath: string, locator: Locator): Promise<string | undefined> {
  for (const extension of IMAGE_EXTENSIONS) {
    const found = await locator.locate(descriptorPath, `./${stemOf(descriptorPath)}.${extension}`)
    if (found) return found
  }
  return undefined
}

/** Finds each page's image. If one is missing, an image with the descriptor's own name is used. */
export function locatePages(
  { file: { path: own, name: subject }, descriptor: { pages } }: DescriptorFile,
  locator: Locator,
): Promise<{ paths: string[]; findings: Finding[] }> {
  return withErrorContext(subject, 'its images could not be looked for', async () => {
    const findings: Finding[] = []
    const found: (string | undefined)[] = []
    for (const { file } of pages) found.push(file ? await locator.locate(own, file) : undefined)
    const paths: string[] = []
    for (const [index, { file }] of pages.entries()) {
      const path = found[index] ?? (await namesakeImage(own, locator))
      if (!path || (!found[index] && [...found, ...paths].includes(path))) {
        throw new InputError(whyMissing(file, stemOf(subject)))
      }
      if (file && !found[index]) {
        findings.push({
          code: 'page-substituted',
          severity: 'info',
          subject,
          message: `${subject} names ${baseName(file)}, which is not there, so ${basename(path)} was used.`,
          fix: { text: `Name ${basename(path)} in ${subject}, or the engine may not find it.` },
        })
      }
      paths.push(path)
    }
    return { paths, findings }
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
      const opened = await openDescriptor(file)
      if (opened.descriptor.sidecar) continue
      if ((await locatePages(opened, new Locator())).paths.includes(image.path)) return name
    } catch (error) {
      // The user did not ask for this file, so its errors are not reported.
      if (!(error instanceof InputError)) throw error
    }
  }
  return undefined
}
