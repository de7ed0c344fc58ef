/** Sorts what the user gave into descriptors and images. */
import { basename, dirname, relative, resolve, sep } from 'node:path'
import { InputError } from '../../core/errors.ts'
import { ART_EXTENSIONS, IMAGE_EXTENSIONS } from '../../core/formats/extensions.ts'
import { LIMITS } from '../../core/formats/limits.ts'
import { extensionOf, stemOf } from '../../core/formats/names.ts'
import { NotAnAtlas } from '../../core/formats/sheet.ts'
import { openDescriptor, type Descriptor } from './descriptor.ts'
import { byName, filesUnder, kindOf, readInput } from './files.ts'
import { isImage } from './image.ts'
import { locate } from './locate.ts'

export interface LooseImage {
  path: string
  /** Its path within the folder that was given, without the extension. */
  frameName: string
  inFolder: boolean
}

export interface Gathered {
  descriptors: Descriptor[]
  /** Some may turn out to be the descriptors' pages. */
  images: LooseImage[]
}

const SIDECAR_EXTENSIONS = ['meta', 'import']

export async function gather(given: string[]): Promise<Gathered> {
  const entries = await expand(given)
  const images: LooseImage[] = []
  const descriptors = new Map<string, Descriptor>()
  for (const entry of entries) {
    const extension = extensionOf(entry.path)
    const file = IMAGE_EXTENSIONS.includes(extension) ? undefined : await readInput(entry.path, LIMITS.totalBytes)
    if (!file || isImage(file)) {
      images.push(entry)
      continue
    }
    try {
      if (!descriptors.has(file.id)) descriptors.set(file.id, await openDescriptor(file))
    } catch (error) {
      const cameAlong = entry.inFolder || (entries.length > 1 && SIDECAR_EXTENSIONS.includes(extension))
      if (!(cameAlong && error instanceof NotAnAtlas)) throw error
    }
  }

  // A Unity project has a .meta for every image. Those that slice nothing must not keep the images from being packed.
  const imagePaths = new Set(images.map(({ path }) => path))
  for (const [id, { file, sheet }] of descriptors) {
    if (sheet.sidecar && images.length > 1 && imagePaths.has(file.path.replace(/\.meta$/i, ''))) descriptors.delete(id)
  }
  // A Map visits what is added while it is walked, so links are followed to any depth, and each only once.
  const followed = new Set([...descriptors.values()].map(({ file }) => file.path))
  for (const { file, sheet } of descriptors.values()) {
    for (const named of sheet.related ?? []) {
      const path = await locate(file.path, named)
      if (!path) throw new InputError(`${file.name}: its related sheet ${named} is missing`)
      if (followed.has(path)) continue
      followed.add(path)
      const related = await readInput(path, LIMITS.descriptorBytes)
      if (!descriptors.has(related.id)) descriptors.set(related.id, await openDescriptor(related))
    }
  }
  if (images.length + descriptors.size === 0) {
    throw new InputError(`${basename(resolve(given[0]))}: it holds no image or atlas that can be read`)
  }
  return { images, descriptors: [...descriptors.values()].sort((a, b) => byName(a.file.path, b.file.path)) }
}

/** Files in place of folders, each once, in an order that does not depend on how they were picked. */
async function expand(given: string[]): Promise<LooseImage[]> {
  const entries = new Map<string, LooseImage>()
  for (const root of given.map((path) => resolve(path))) {
    if ((await kindOf(root)) !== 'folder') {
      const isStray = given.length > 1 && basename(root).startsWith('.')
      if (!isStray) entries.set(root, { path: root, frameName: stemOf(root), inFolder: false })
      continue
    }
    for (const path of await filesUnder(root)) {
      if (entries.has(path) || !ART_EXTENSIONS.includes(extensionOf(path))) continue
      const folders = relative(root, dirname(path)).split(sep).filter(Boolean)
      entries.set(path, { path, frameName: [...folders, stemOf(path)].join('/'), inFolder: true })
    }
  }
  return [...entries.values()].sort((a, b) => byName(a.path, b.path))
}
