/** Turns the files that the user opened into one atlas. */
import { basename, dirname, resolve } from 'node:path'
import { InputError, within } from '../../core/base/errors.ts'
import type { Finding } from '../../core/base/finding.ts'
import { checkAtlasCount } from '../../core/base/limits.ts'
import { someOf, stemOf } from '../../core/base/names.ts'
import { checkFrames } from '../../core/formats/atlas/check.ts'
import { plainFrame } from '../../core/formats/atlas/descriptor.ts'
import { mergeParts, type AtlasPart } from '../../core/formats/atlas/merge.ts'
import type { Atlas, AtlasPage } from '../../core/scene/atlas.ts'
import { descriptorBeside, locatePages, type DescriptorFile } from './descriptor.ts'
import { withErrorContext, hashed, type HashedFile } from './files.ts'
import { gather, type LooseImage } from './gather.ts'
import { ImageSet } from './image-set.ts'
import type { OpenImage } from './image.ts'
import { Locator } from './locate.ts'
import { packLoose } from './loose.ts'

export interface ImportedArt {
  atlas: Atlas
  findings: Finding[]
  kind: 'image' | 'atlas'
  /** The format of the image or of the first descriptor, or else `loose-images`. */
  format: string
  /** Every file that the atlas was made from, by absolute path. */
  files: HashedFile[]
}

/** Descriptors that have been checked against their images. No image is decoded yet. */
interface Described {
  /** In the atlas's order, each image once. */
  pages: Map<OpenImage, { index: number; premultiplied: boolean }>
  parts: (AtlasPart & { pages: number[] })[]
  findings: Finding[]
}

/** Takes images, descriptors and folders in any mix. Throws an InputError that names the file and the cause. */
export async function importArt(paths: string[]): Promise<ImportedArt> {
  if (paths.length === 0) throw new InputError('No image, atlas or folder was given')
  const locator = new Locator()
  const { descriptors, images, findings: passedOver } = await gather(paths, locator)
  const imageSet = new ImageSet()
  if (descriptors.length === 0 && images.length === 1 && !images[0].inFolder) {
    return importImage(await imageSet.open(images[0].path))
  }

  const name = descriptors.length > 0 ? stemOf(descriptors[0].file.name) : folderName(paths, images)
  const { pages: described, parts, findings } = await describe(descriptors, imageSet, locator)
  // What lies in a folder beside an atlas is mostly its sources, previews and normal maps.
  const wanted = images.filter(({ inFolder }) => !inFolder || descriptors.length === 0)
  within(name, () => checkAtlasCount('images', wanted.length))
  const loose = new Map<OpenImage, string>()
  for (const { path, frameName } of wanted) {
    const image = await imageSet.open(path)
    if (!described.has(image)) loose.set(image, frameName)
  }
  const unused = images.filter(({ path }) => !imageSet.has(path)).map(({ path }) => basename(path))
  if (unused.length > 0) {
    const message = `Images that no descriptor in the folder names were left out: ${someOf(unused)}.`
    findings.push({ code: 'images-left-out', severity: 'info', subject: name, message })
  }

  const pages: AtlasPage[] = []
  for (const [{ file, decode }, { premultiplied }] of described) {
    pages.push({ name: file.name, image: await decode(), premultiplied })
  }
  const packed = await packLoose(loose, name, pages.length)
  const { namesByPart, ...merged } = mergeParts([...parts, packed])
  const sources = descriptors.map(({ file, descriptor: { format }, text }, index) => ({
    name: file.name,
    format,
    text,
    pages: parts[index].pages,
    frames: namesByPart[index],
  }))
  return {
    atlas: { name, pages: [...pages, ...packed.pages], ...merged, sources },
    findings: [...passedOver, ...findings],
    kind: 'atlas',
    format: sources[0]?.format ?? 'loose-images',
    files: [...descriptors, ...described.keys(), ...loose.keys()].map(({ file }) => hashed(file)),
  }
}

async function importImage({ file, format, size, decode }: OpenImage): Promise<ImportedArt> {
  const name = stemOf(file.name)
  const pages = [{ name: file.name, image: await decode(), premultiplied: false }]
  const findings: Finding[] = []
  const descriptor = await descriptorBeside(file)
  if (descriptor) {
    findings.push({
      code: 'descriptor-beside',
      severity: 'info',
      subject: file.name,
      message: `${file.name} is shown as one sprite, but ${descriptor} beside it describes it as an atlas.`,
      fix: { text: `Open ${descriptor} to get its frames.` },
    })
  }
  const atlas = { name, pages, frames: [plainFrame(name, 0, size)], animations: {}, sources: [] }
  return { atlas, findings, kind: 'image', format, files: [hashed(file)] }
}

async function describe(descriptors: DescriptorFile[], imageSet: ImageSet, locator: Locator): Promise<Described> {
  const { pages, parts, findings }: Described = { pages: new Map(), parts: [], findings: [] }
  let frameCount = 0
  for (const opened of descriptors) {
    const { file, descriptor } = opened
    const located = await locatePages(opened, locator)
    const images: OpenImage[] = []
    for (const [index, path] of located.paths.entries()) {
      const image = await imageSet.open(path)
      const premultiplied = descriptor.pages[index].premultiplied ?? false
      if (!pages.has(image)) pages.set(image, { index: pages.size, premultiplied })
      images.push(image)
    }
    const found = images.map((image) => ({ name: image.file.name, size: image.size }))
    const checked = await withErrorContext(file.name, 'the descriptor is malformed', () =>
      checkFrames(descriptor, file.name, found),
    )
    frameCount += checked.frames.filter(Boolean).length
    within(file.name, () => checkAtlasCount('frames', frameCount, 'at least'))
    findings.push(...located.findings, ...checked.findings)
    const indices = images.map((image) => pages.get(image)!.index)
    const frames = checked.frames.map((frame) => frame && { ...frame, page: indices[frame.page] })
    parts.push({ frames, animations: descriptor.animations, pages: indices })
  }
  if (descriptors.length > 0 && frameCount === 0) {
    throw new InputError(`${descriptors[0].file.name}: the atlas has no frames to draw`)
  }
  return { pages, parts, findings }
}

function folderName(paths: string[], [first]: LooseImage[]): string {
  return basename(first.inFolder && paths.length === 1 ? resolve(paths[0]) : dirname(first.path)) || 'images'
}
