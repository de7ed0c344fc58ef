/** Sorts the art that has no page yet into groups that each share their pages. */
import { basename, dirname } from 'node:path'
import { oncePer } from '../../core/base/cache.ts'
import { InputError } from '../../core/base/errors.ts'
import type { Finding } from '../../core/base/finding.ts'
import { addTo } from '../../core/base/lists.ts'
import { someOf } from '../../core/base/names.ts'
import { plainFrame } from '../../core/formats/atlas/descriptor.ts'
import type { TextureImport } from '../../core/scene/atlas.ts'
import { kindOf } from './files.ts'
import type { LooseImage } from './gather.ts'
import type { ImageSet } from './image-set.ts'
import type { OpenImage } from './image.ts'
import { USUAL_PACKING, type LooseFrame, type PackOptions } from './loose.ts'
import { bundledArtOf } from './mounts.ts'
import { readSpriteAtlas, spritesPackedBy } from './sprite-atlas.ts'
import type { TextureImports } from './texture-imports.ts'
import { GuidIndex } from './unity-guids.ts'
import { sheetSprites, type SheetSprite } from './unity-sheet.ts'

export interface PackGroup {
  frames: LooseFrame[]
  packing: PackOptions
}

/** Images that the engine imports alike go together, since a page has one set of import settings. */
export async function looseGroups(
  images: Map<OpenImage, LooseImage>,
  name: string,
  imports: TextureImports,
): Promise<PackGroup[]> {
  const groups = new Map<string, (LooseFrame & { imported?: TextureImport })[]>()
  for (const [image, { path, frameName, sidecar }] of images) {
    const imported = await imports.of(path)
    const pivot = sidecar?.descriptor.frames([image.size])[0].pivot
    const frame = { ...plainFrame(frameName, 0, image.size), ...(pivot && { pivot }) }
    addTo(groups, JSON.stringify({ ...imported, source: '', maxSide: 0 }), { image, frame, imported })
  }
  return [...groups.values()].map((frames) => {
    const source = someOf(frames.map(({ image }) => image.file.name))
    const { imported } = frames[0]
    return { frames, packing: { name, ...USUAL_PACKING, imported: imported && { ...imported, source } } }
  })
}

/** One group for each of Unity's sprite atlases, and the paths of the images that they pack whole. */
export async function spriteAtlasGroups(
  paths: string[],
  imageSet: ImageSet,
  imports: TextureImports,
): Promise<{ groups: PackGroup[]; images: Set<string>; findings: Finding[] }> {
  const [groups, images, findings]: [PackGroup[], Set<string>, Finding[]] = [[], new Set(), []]
  const ofProject = oncePer((root: string) => GuidIndex.ofProject(root))
  // A bundle starts at the folder that holds all its art, which may lie below Assets.
  const guidsFor = async (path: string): Promise<GuidIndex> => {
    const [bundled, root] = [bundledArtOf(path), await imports.rootOf(dirname(path))]
    return root && !bundled ? ofProject(root) : new GuidIndex([bundled ?? dirname(path)])
  }
  // An image that was added outside Unity has no `.meta` file yet, and so no sprites.
  const spritesIn = async (image: string): Promise<SheetSprite[]> =>
    (await kindOf(`${image}.meta`)) ? sheetSprites(image, imports.files, (path) => imageSet.open(path)) : []
  for (const path of paths) {
    if (!(await kindOf(path))) throw new InputError(`${basename(path)}: there is no such file or folder`)
    const atlas = await readSpriteAtlas(path, await guidsFor(path), imports)
    if (!atlas) continue
    const frames = (await spritesPackedBy(atlas, spritesIn)).filter(({ image }) => !images.has(image.file.path))
    for (const { image } of frames) if (atlas.members.get(image.file.path) === null) images.add(image.file.path)
    if (frames.length > 0) groups.push({ frames, packing: atlas.packing })
    findings.push(...atlas.findings)
  }
  return { groups, images, findings }
}
