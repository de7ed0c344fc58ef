/**
 * The `.meta` file of a Unity texture. Rectangles and pivots are measured from the bottom left.
 *
 * It is read with js-yaml, which takes 0.1 s over 5,000 sprites where `yaml` takes 1.2 s. `yaml` is kept for the files
 * that are edited in place, since only it gives where a list or a mapping ends in the text.
 */
import { FAILSAFE_SCHEMA, load, YAMLException } from 'js-yaml'
import { z } from 'zod'
import { InputError } from '../../base/errors.ts'
import { JSON_LIMITS } from '../../base/json.ts'
import { checkAtlasCount } from '../../base/limits.ts'
import { addTo } from '../../base/lists.ts'
import { stemOf } from '../../base/names.ts'
import type { Frame } from '../../scene/atlas.ts'
import { list, NotAnAtlas, numeric, plainFrame, validated, type AtlasDescriptor } from './descriptor.ts'
import { checkValues, countOf, endsInMidLine } from './text-limits.ts'

export const MULTIPLE_SPRITES = 2
/** The fileID of a texture's first or only sprite. */
const FIRST_SPRITE_ID = 21_300_000
/** The failsafe schema keeps every value as text, so that a sprite named 007 keeps its zeros. */
const YAML_OPTIONS = { schema: FAILSAFE_SCHEMA, json: true, maxAliases: 0, maxDepth: JSON_LIMITS.depth }

/** By `SpriteAlignment`, from the top left. The value after these, Custom, means the stored pivot. */
const ALIGNMENTS = [
  [0.5, 0.5],
  [0, 0],
  [0.5, 0],
  [1, 0],
  [0, 0.5],
  [1, 0.5],
  [0, 1],
  [0.5, 1],
  [1, 1],
]

const point = z.object({ x: numeric, y: numeric })
const placement = { alignment: numeric.default(0), pivot: point.default({ x: 0.5, y: 0.5 }) }
const border = point
  .extend({ z: numeric, w: numeric })
  .transform(({ x, y, z: right, w }) => [x, y, right, w])
  .catch([0, 0, 0, 0])
const textTable = z.record(z.string(), z.string()).catch({})
const spriteSchema = z.object({
  name: z.string(),
  internalID: z.string().optional().catch(undefined),
  border,
  rect: point.extend({ width: numeric, height: numeric }),
  ...placement,
})
const documentSchema = z.object({
  TextureImporter: z.object({
    spriteMode: numeric,
    alignment: placement.alignment,
    spritePivot: placement.pivot,
    spriteBorder: border,
    spritePixelsToUnits: numeric.catch(100),
    fileIDToRecycleName: textTable,
    internalIDToNameTable: list(z.object({ first: textTable, second: z.string() })).catch([]),
    spriteSheet: z.object({ sprites: list(spriteSchema), nameFileIdTable: textTable }).optional(),
  }),
})

type Importer = z.output<typeof documentSchema>['TextureImporter']

/** Each generation of Unity has its own table of the sprites' fileIDs. */
function fileIdsByName({ fileIDToRecycleName, internalIDToNameTable, spriteSheet }: Importer): Map<string, string[]> {
  const ids = new Map<string, string[]>()
  for (const [id, name] of Object.entries(fileIDToRecycleName)) addTo(ids, name, id)
  for (const { first, second } of internalIDToNameTable) for (const id of Object.values(first)) addTo(ids, second, id)
  for (const [name, id] of Object.entries(spriteSheet?.nameFileIdTable ?? {})) addTo(ids, name, id)
  return ids
}

function parseYaml(text: string): unknown {
  checkValues(text)
  checkAtlasCount('frames', countOf(/^[ \t-]*rect:/gm, text))
  try {
    return load(text, YAML_OPTIONS)
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error
    throw new InputError(`the YAML is cut off or malformed at line ${(error.mark?.line ?? 0) + 1} (${error.reason})`)
  }
}

export function readUnityMeta(text: string, fileName: string): AtlasDescriptor {
  const file = fileName.replace(/\.meta$/i, '')
  const noSprites = new NotAnAtlas(`these import settings describe no sprites; open ${file} itself`)
  // Sprite atlases and the PSD and Aseprite importers have a texture's fields too.
  if (/^\w+(?<!Texture)Importer:/m.test(text)) throw noSprites
  // Unity writes `textureSettings` near the start of every texture's file, and `userData` after the sprites.
  const isClosed = /^[ \t]+userData:/m.test(text)
  if (!isClosed && /^[ \t]+textureSettings:/m.test(text))
    throw new InputError('the file is cut off before its userData')
  // A normal map may keep the sprite mode of the type that it had before.
  if (!/^[ \t]+spriteMode: *[1-3]/m.test(text) || /^[ \t]+textureType: *1\b/m.test(text)) throw noSprites
  const importer = validated(documentSchema, parseYaml(text)).TextureImporter
  const { spriteMode, alignment, spritePivot, spriteSheet, spritePixelsToUnits: pixelsPerUnit } = importer
  const descriptor = { format: 'unity-meta', pages: [{ file }], unfinished: !isClosed && endsInMidLine(text) }
  // A texture that was once sliced keeps its old rectangles in Single mode, where Unity does not use them.
  if (spriteMode !== MULTIPLE_SPRITES) {
    const pivot = pivotOf(alignment, spritePivot)
    const unitySprites = [{ fileIds: [String(FIRST_SPRITE_ID)], pixelsPerUnit, border: importer.spriteBorder }]
    return {
      ...descriptor,
      sidecar: true,
      unitySprites,
      frames: ([page]) => [{ ...plainFrame(stemOf(fileName), 0, page), pivot }],
    }
  }
  if (!spriteSheet) throw new InputError('the sprite mode is Multiple but there is no spriteSheet; it may be cut off')
  if (spriteSheet.sprites.length === 0) throw noSprites
  const ids = fileIdsByName(importer)
  // The oldest files have no table, and number their sprites in steps of two.
  const fileIdsOf = ({ name, internalID }: z.output<typeof spriteSchema>, index: number): string[] =>
    internalID ? [internalID, ...(ids.get(name) ?? [])] : (ids.get(name) ?? [String(FIRST_SPRITE_ID + 2 * index)])
  return {
    ...descriptor,
    unitySprites: spriteSheet.sprites.map((sprite, index) => ({
      fileIds: fileIdsOf(sprite, index),
      pixelsPerUnit,
      border: sprite.border,
    })),
    frames: ([page]) =>
      spriteSheet.sprites.map((sprite) => ({
        ...plainFrame(sprite.name, 0, sprite.rect, sprite.rect.x, page.height - sprite.rect.y - sprite.rect.height),
        pivot: pivotOf(sprite.alignment, sprite.pivot),
      })),
  }
}

function pivotOf(alignment: number, custom: z.output<typeof point>): Frame['pivot'] {
  const [x, y] = ALIGNMENTS[alignment] ?? [custom.x, 1 - custom.y]
  return { x, y }
}
