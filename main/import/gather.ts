/** Sorts what the user gave into descriptors and images. */
import { basename, dirname, join, relative, resolve, sep } from 'node:path'
import { InputError, within } from '../../core/base/errors.ts'
import type { Finding } from '../../core/base/finding.ts'
import { LIMITS } from '../../core/base/limits.ts'
import { extensionOf, someOf, stemOf } from '../../core/base/names.ts'
import { NotAnAtlas } from '../../core/formats/atlas/descriptor.ts'
import {
  ART_EXTENSIONS,
  DESCRIPTOR_EXTENSIONS,
  IMAGE_EXTENSIONS,
  SPRITE_ATLAS_EXTENSIONS,
} from '../../core/formats/extensions.ts'
import { openDescriptor, type DescriptorFile } from './descriptor.ts'
import {
  withErrorContext,
  byName,
  checkBytes,
  filesUnder,
  kindOf,
  readInput,
  TooLarge,
  type InputFile,
} from './files.ts'
import { isImage } from './image.ts'
import type { Locator } from './locate.ts'

export interface LooseImage {
  path: string
  /** Its path within the folder that was given, without the extension. */
  frameName: string
  inFolder: boolean
  /** Its `.meta` file, if that makes the whole image one sprite. */
  sidecar?: DescriptorFile
}

export interface Gathered {
  descriptors: DescriptorFile[]
  /** Some may turn out to be the descriptors' pages. */
  images: LooseImage[]
  /** The paths of Unity's sprite atlases. */
  spriteAtlases: string[]
  findings: Finding[]
}

const SIDECAR_EXTENSIONS = ['meta', 'import']

export async function gather(given: string[], locator: Locator): Promise<Gathered> {
  const unreadable: string[] = []
  const entries = await expand(given, unreadable)
  const spriteAtlases: string[] = []
  const images: LooseImage[] = []
  const descriptors = new Map<string, DescriptorFile>()
  const passedOver = new Map<string, InputError>()
  let bytes = 0
  const add = async (file: InputFile): Promise<void> => {
    if (descriptors.has(file.id)) return
    descriptors.set(file.id, await openDescriptor(file))
    within(file.name, () => checkBytes((bytes += file.bytes.length), LIMITS.allDescriptorBytes))
  }
  for (const entry of entries) {
    const extension = extensionOf(entry.path)
    if (SPRITE_ATLAS_EXTENSIONS.includes(extension)) {
      spriteAtlases.push(entry.path)
      continue
    }
    const maxBytes = DESCRIPTOR_EXTENSIONS.includes(extension) ? LIMITS.descriptorBytes : LIMITS.totalBytes
    try {
      const file = IMAGE_EXTENSIONS.includes(extension) ? undefined : await readInput(entry.path, maxBytes)
      if (file && !isImage(file)) await add(file)
      else images.push(entry)
    } catch (error) {
      const cameAlong = entry.inFolder || (entries.length > 1 && SIDECAR_EXTENSIONS.includes(extension))
      if (!cameAlong || !(error instanceof NotAnAtlas || error instanceof TooLarge)) throw error
      passedOver.set(entry.path, error)
    }
  }

  // A Unity project has a .meta for every image. Those that slice nothing must not keep the images from being packed.
  const imagesByMeta = new Map(images.map((image) => [`${image.path}.meta`, image]))
  for (const [id, opened] of descriptors) {
    const image = imagesByMeta.get(opened.file.path)
    if (!opened.descriptor.sidecar || !image || images.length === 1) continue
    image.sidecar = opened
    descriptors.delete(id)
  }
  // A Map's iterator visits entries added during the loop, so related descriptors are followed to any depth.
  const followed = new Set([...descriptors.values()].map(({ file }) => file.path))
  for (const { file, descriptor } of descriptors.values()) {
    for (const named of descriptor.related ?? []) {
      const path = await withErrorContext(file.name, '', () => locator.locate(file.path, named))
      if (!path) throw new InputError(`${file.name}: its related sheet ${named} is missing`)
      if (followed.has(path)) continue
      followed.add(path)
      await add(await readInput(path, LIMITS.descriptorBytes))
    }
  }
  if (images.length + descriptors.size + spriteAtlases.length === 0) {
    const cause = unreadable[0] ?? 'it holds no image or atlas that can be read'
    throw new InputError(`${basename(resolve(given[0]))}: ${cause}`)
  }
  const sorted = [...descriptors.values()].sort((a, b) => byName(a.file.path, b.file.path))
  const findings = likelyAtlases(passedOver, images)
  if (unreadable.length > 0) {
    const message = `Folders that could not be read were left out: ${someOf(unreadable)}.`
    findings.push({ code: 'folders-left-out', severity: 'warning', subject: basename(resolve(given[0])), message })
  }
  return { images, descriptors: sorted, spriteAtlases, findings }
}

/** Warns of skipped files that may be atlas descriptors: those too large to read, and those named like an image. */
function likelyAtlases(passedOver: Map<string, InputError>, images: LooseImage[]): Finding[] {
  const placeOf = (path: string): string => join(dirname(path), stemOf(path))
  const namesakes = new Set(images.map(({ path }) => placeOf(path)))
  const causes = [...passedOver].flatMap(([path, error]) => {
    const isNamesake = namesakes.has(placeOf(path)) && !SIDECAR_EXTENSIONS.includes(extensionOf(path))
    return isNamesake || error instanceof TooLarge ? { subject: basename(path), cause: error.message } : []
  })
  if (causes.length === 0) return []
  const message = `Passed over: ${causes[0].cause}.${causes.length > 1 ? ` So were ${causes.length - 1} more.` : ''}`
  return [{ code: 'files-left-out', severity: 'warning', subject: causes[0].subject, message }]
}

/** Expands folders into their files, without duplicates, in an order that does not depend on how they were picked. */
async function expand(given: string[], unreadable: string[]): Promise<LooseImage[]> {
  const entries = new Map<string, LooseImage>()
  for (const root of given.map((path) => resolve(path))) {
    if ((await kindOf(root)) !== 'folder') {
      const isStray = given.length > 1 && basename(root).startsWith('.')
      if (!isStray) entries.set(root, { path: root, frameName: stemOf(root), inFolder: false })
      continue
    }
    for (const path of await filesUnder(root, unreadable)) {
      if (entries.has(path) || !ART_EXTENSIONS.includes(extensionOf(path))) continue
      const folders = relative(root, dirname(path)).split(sep).filter(Boolean)
      entries.set(path, { path, frameName: [...folders, stemOf(path)].join('/'), inFolder: true })
    }
  }
  return [...entries.values()].sort((a, b) => byName(a.path, b.path))
}
