/** Unity's `.spriteatlas` and `.spriteatlasv2`. They only list what to pack, since Unity packs it during a build. */
import { basename } from 'node:path'
import { InputError } from '../../core/base/errors.ts'
import type { Finding } from '../../core/base/finding.ts'
import { someOf, stemOf } from '../../core/base/names.ts'
import { clamped } from '../../core/base/numbers.ts'
import { atlasPacking, unityTextureImport } from '../../core/formats/atlas/texture-import.ts'
import { IMAGE_EXTENSIONS } from '../../core/formats/extensions.ts'
import { readMetaFields, readUnityDocuments } from '../../core/formats/levels/unity/documents.ts'
import { UnityValue } from '../../core/formats/levels/unity/value.ts'
import { byName } from './files.ts'
import type { PackOptions } from './loose.ts'
import type { TextureImports } from './texture-imports.ts'
import { FOLDER, type GuidIndex } from './unity-guids.ts'
import type { SheetSprite } from './unity-sheet.ts'

/** The fileIDs by which a whole texture and a folder are named. Any other names one sprite. */
const [TEXTURE_ID, FOLDER_ID] = ['2800000', '102900000']
const MAX_PADDING = 64

export interface SpriteAtlas {
  packing: PackOptions
  /** By image path: the fileIDs of the sprites that are packed, or null for all of them. */
  members: Map<string, string[] | null>
  findings: Finding[]
}

/** Undefined for a variant, which is its master at another size, and for a file that cannot be read. */
export async function readSpriteAtlas(
  path: string,
  guids: GuidIndex,
  imports: TextureImports,
): Promise<SpriteAtlas | undefined> {
  const subject = basename(path)
  const fields = await imports.parse(path, (text) => {
    const [{ type, fields: own }] = readUnityDocuments(text)
    if (!type.startsWith('SpriteAtlas')) throw new InputError('this is not a sprite atlas')
    return own
  })
  if (!fields || fields.field('m_IsVariant').number(0)) return undefined
  const data = fields.field(fields.field('m_EditorData').exists ? 'm_EditorData' : 'm_ImporterData')
  // From Unity 2022 on, the second version keeps its settings in the `.meta` file.
  const inMeta = await imports.parse(`${path}.meta`, (text) => readMetaFields(text).field('SpriteAtlasImporter'))
  const settings = atlasPacking(inMeta ?? UnityValue.NONE).exists ? inMeta! : data
  const members: SpriteAtlas['members'] = new Map()
  const missing: string[] = []
  for (const { reference } of data.field('packables').items()) {
    if (!reference?.guid) continue
    const { fileId, guid } = reference
    const isFolder = fileId === FOLDER_ID
    const found = guids.find(guid, isFolder ? [FOLDER] : IMAGE_EXTENSIONS, path)
    if (found === undefined) {
      missing.push(guid)
      continue
    }
    // A folder's `.meta` file ties it to its GUID, so a bundle needs that file too.
    if (isFolder) await imports.parse(`${found}.meta`, String)
    for (const image of isFolder ? guids.filesIn(found, ...IMAGE_EXTENSIONS).sort(byName) : [found]) {
      const isWhole = isFolder || fileId === TEXTURE_ID || members.get(image) === null
      members.set(image, isWhole ? null : [...(members.get(image) ?? []), fileId])
    }
  }
  const imported = unityTextureImport(subject, settings, await imports.isAstc(path))
  const gap = clamped(Math.round(atlasPacking(settings).field('padding').number(4)), 0, MAX_PADDING)
  const message = `It lists what is missing or is no image that can be read, with the GUIDs ${someOf(missing)}.`
  return {
    packing: { name: stemOf(path), gap, side: imported.maxSide!, powersOfTwo: true, imported },
    members,
    findings: missing.length > 0 ? [{ code: 'packables-missing', severity: 'warning', subject, message }] : [],
  }
}

/** The sprites that an atlas packs. `spritesIn` gives those of one image. */
export async function spritesPackedBy(
  { members }: SpriteAtlas,
  spritesIn: (image: string) => Promise<SheetSprite[]>,
): Promise<SheetSprite[]> {
  const packed: SheetSprite[][] = []
  for (const [image, wanted] of members) {
    packed.push((await spritesIn(image)).filter(({ fileIds }) => !wanted || fileIds.some((id) => wanted.includes(id))))
  }
  return packed.flat()
}
