/** Turns the files that the user opened into one atlas. */
import { basename, dirname, resolve } from 'node:path'
import { InputError, within } from '../../core/base/errors.ts'
import type { Finding } from '../../core/base/finding.ts'
import { checkAtlasCount } from '../../core/base/limits.ts'
import { sumOf } from '../../core/base/lists.ts'
import { someOf, stemOf } from '../../core/base/names.ts'
import { checkFrames } from '../../core/formats/atlas/check.ts'
import { plainFrame } from '../../core/formats/atlas/descriptor.ts'
import { mergeParts, type AtlasPart } from '../../core/formats/atlas/merge.ts'
import type { Atlas, AtlasPage } from '../../core/scene/atlas.ts'
import { descriptorBeside, locatePages, type DescriptorFile } from './descriptor.ts'
import { FileSet } from './file-set.ts'
import { withErrorContext, hashed, type HashedFile } from './files.ts'
import { gather, type Gathered, type LooseImage } from './gather.ts'
import { ImageSet } from './image-set.ts'
import type { OpenImage } from './image.ts'
import type { Locator } from './locate.ts'
import { packLoose } from './loose.ts'
import { looseGroups, spriteAtlasGroups } from './pack-groups.ts'
import { TextureImports } from './texture-imports.ts'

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

const VARIANTS = 'If it is a variant, open its master.'

/** Takes images, descriptors and folders in any mix. Throws an InputError that names the file and the cause. */
export async function importArt(paths: string[]): Promise<ImportedArt> {
  if (paths.length === 0) throw new InputError('No image, atlas or folder was given')
  const files = new FileSet()
  const gathered = await gather(paths, files.locator)
  const [imageSet, imports] = [new ImageSet(), new TextureImports(files)]
  const [lone] = gathered.images
  if (
    gathered.descriptors.length + gathered.spriteAtlases.length === 0 &&
    gathered.images.length === 1 &&
    !lone.inFolder
  ) {
    return importImage(await imageSet.open(lone.path), imports)
  }

  const atlased = await spriteAtlasGroups(gathered.spriteAtlases, imageSet, imports)
  const descriptors = gathered.descriptors.filter(({ file }) => !atlased.images.has(file.path.replace(/\.meta$/i, '')))
  const images = gathered.images.filter(({ path }) => !atlased.images.has(path))
  const name = nameOf(paths, gathered)
  const { pages: described, parts, findings } = await describe(descriptors, imageSet, files.locator)
  // What else lies in a folder beside an atlas is mostly its sources, previews and normal maps.
  const hasAtlas = descriptors.length + atlased.groups.length > 0
  const wanted = images.filter(({ inFolder, sidecar }) => !inFolder || sidecar || !hasAtlas)
  within(name, () => checkAtlasCount('images', wanted.length))
  const loose = new Map<OpenImage, LooseImage>()
  for (const each of wanted) {
    const image = await imageSet.open(each.path)
    if (!described.has(image)) loose.set(image, each)
  }
  const unused = images.filter(({ path }) => !imageSet.has(path)).map(({ path }) => basename(path))
  if (unused.length > 0) {
    const message = `Images that no descriptor in the folder names were left out: ${someOf(unused)}.`
    findings.push({ code: 'images-left-out', severity: 'info', subject: name, message })
  }

  const groups = [...atlased.groups, ...(await looseGroups(loose, name, imports))]
  const frameCount = sumOf([...parts, ...groups], ({ frames }) => frames.filter(Boolean).length)
  within(name, () => checkAtlasCount('frames', frameCount))
  if (frameCount === 0) {
    const [fault] = [...imports.findings, ...atlased.findings]
    throw new InputError(`${basename(gathered.spriteAtlases[0])}: it packs no sprite. ${fault?.message ?? VARIANTS}`)
  }
  const pages: AtlasPage[] = []
  for (const [image, { premultiplied }] of described) pages.push(await imports.pageOf(image, premultiplied))
  const packed: AtlasPart[] = []
  for (const { frames, packing } of groups) {
    const group = await packLoose(frames, packing, pages.length)
    pages.push(...group.pages)
    packed.push(group)
  }
  const { namesByPart, ...merged } = mergeParts([...parts, ...packed])
  const sources = descriptors.map(({ file, descriptor: { format }, text }, index) => ({
    name: file.name,
    format,
    text,
    pages: parts[index].pages,
    frames: namesByPart[index],
  }))
  const used = [
    ...descriptors,
    ...described.keys(),
    ...groups.flatMap(({ frames }) => frames.map(({ image }) => image)),
  ]
  const hashes = [...[...new Set(used)].map(({ file }) => hashed(file)), ...files.hashes()]
  return {
    atlas: { name, pages, ...merged, sources },
    findings: [...gathered.findings, ...findings, ...atlased.findings, ...imports.findings],
    kind: 'atlas',
    format: sources[0]?.format ?? (atlased.groups.length > 0 ? 'unity-sprite-atlas' : 'loose-images'),
    files: [...new Map(hashes.map((file) => [file.path, file])).values()],
  }
}

async function importImage(image: OpenImage, imports: TextureImports): Promise<ImportedArt> {
  const { file, format, size } = image
  const name = stemOf(file.name)
  const pages = [await imports.pageOf(image)]
  const findings = [...imports.findings]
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
  return { atlas, findings, kind: 'image', format, files: [hashed(file), ...imports.files.hashes()] }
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

/** That of the first descriptor, or else of the folder, as for a folder of Unity's sprites. */
function nameOf(paths: string[], { descriptors, spriteAtlases, images }: Gathered): string {
  const [first] = [...descriptors.map(({ file }) => file.path), ...spriteAtlases]
  const isFolder = paths.length === 1 && images.at(0)?.inFolder
  if (first && !(isFolder && images.some(({ sidecar }) => sidecar))) return stemOf(first)
  return basename(isFolder ? resolve(paths[0]) : dirname(images[0].path)) || 'images'
}
