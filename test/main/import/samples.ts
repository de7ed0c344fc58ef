/** One small atlas in every descriptor format. */
import { blankImage, paste, type Image } from '../../../core/base/image.ts'
import { uprightImage, type Atlas } from '../../../core/scene/atlas.ts'
import { importArt } from '../../../main/import/art.ts'
import { folderWith, picture, pngOf, type Files } from '../../support/fixtures.ts'

/** The same art three times: upright, turned clockwise and turned counterclockwise. */
export const PAGE = picture('..........', '.abc.da.cf', '.def.eb.be', '.....fc.ad', '..........', '..........')
export const PAGE_PNG = pngOf(PAGE)
export const ART = picture('abc', 'def')
/** Every margin differs, so that a trim measured from the wrong side shows. */
export const UNTRIMMED = picture('......', '......', '......', '.abc..', '.def..', '......')

const entry = (x: number, rotated: boolean) => ({
  frame: { x, y: 1, w: 3, h: 2 },
  rotated,
  trimmed: true,
  spriteSourceSize: { x: 1, y: 3, w: 3, h: 2 },
  sourceSize: { w: 6, h: 6 },
})
export const FLAT = entry(1, false)
const TURNED = entry(5, true)
const LIST = [
  { filename: 'flat', ...FLAT },
  { filename: 'turned', ...TURNED },
]
const META = { image: 'page.png', size: { w: 10, h: 6 } }

export const json = (value: unknown) => JSON.stringify(value, null, 1)
export const hash = (frames: object, meta: object = {}, more: object = {}) =>
  json({ frames, meta: { ...META, ...meta }, ...more })

function plistValue(value: unknown): string {
  if (typeof value === 'boolean') return `<${value}/>`
  if (typeof value === 'number') return `<real>${value}</real>`
  if (typeof value === 'string') return `<string>${value}</string>`
  const pairs = Object.entries(value as object).map(([key, item]) => `<key>${key}</key>${plistValue(item)}\n`)
  return `<dict>\n${pairs.join('')}</dict>`
}
export const plist = (format: number, frames: object) =>
  `<?xml version="1.0" encoding="UTF-8"?>\n<plist version="1.0">${plistValue({
    frames,
    metadata: { format, textureFileName: 'page.png' },
  })}</plist>\n`
const cocos2 = (x: number) => ({ frame: `{{${x},1},{3,2}}`, offset: '{-0.5,-1}', sourceSize: '{6,6}' })
export const cocos3 = (x: number, textureRotated: boolean) => ({
  textureRect: `{{${x}, 1}, {3, 2}}`,
  spriteSize: '{3, 2}',
  spriteOffset: '{-0.5, -1}',
  spriteSourceSize: '{6, 6}',
  textureRotated,
})
const cocos0 = { x: 1, y: 1, width: 3, height: 2, offsetX: -0.5, offsetY: -1, originalWidth: 6, originalHeight: -6 }

const TRIM = 'frameX="-1" frameY="-3" frameWidth="6" frameHeight="6"'
const oldRegion = (name: string, x: number, rotate: string) =>
  `${name}\n  rotate: ${rotate}\n  xy: ${x}, 1\n  size: 3, 2\n  orig: 6, 6\n  offset: 1, 1\n  index: -1\n`

export const unity = (mode: number, sprites = ' []') =>
  `fileFormatVersion: 2\nTextureImporter:\n  spriteMode: ${mode}\n  alignment: 7\n  spriteSheet:\n    sprites:${sprites}\n`
export const UNITY_SPRITE = `
    - name: 007
      rect: {x: 1, y: 3, width: 3, height: 2}
      alignment: 9
      pivot: {x: 0.25, y: 0.125}`

export const tres = (path: string, region = '1, 1, 3, 2') => `[gd_resource type="AtlasTexture" format=3]

[ext_resource type="Texture2D" path="${path}" id="1_a"]

[resource]
atlas = ExtResource("1_a")
region = Rect2(${region})
margin = Rect2(1, 3, 3, 4)
`

/** File name, format, frame names and text. Each frame is `UNTRIMMED` on `page.png`. */
export const DESCRIPTORS: [string, string, string[], string][] = [
  ['hash.json', 'texturepacker-json-hash', ['flat', 'turned'], hash({ flat: FLAT, turned: TURNED })],
  ['array.json', 'texturepacker-json-array', ['flat', 'turned'], hash(LIST)],
  ['phaser.json', 'phaser3-multiatlas', ['flat', 'turned'], json({ textures: [{ ...META, frames: LIST }] })],
  ['aseprite.json', 'aseprite-json-hash', ['flat'], hash({ flat: FLAT }, { app: 'https://www.aseprite.org/' })],
  [
    'starling.xml',
    'starling-xml',
    ['flat', 'turned'],
    `<TextureAtlas imagePath="page.png">
  <SubTexture name="flat" x="1" y="1" width="3" height="2" ${TRIM}/>
  <SubTexture name="turned" x="5" y="1" width="2" height="3" rotated="true" ${TRIM}/>
</TextureAtlas>\n`,
  ],
  [
    'old.atlas',
    'libgdx-atlas',
    ['flat', 'turned'],
    `\npage.png\nfilter: Linear,Linear\n${oldRegion('flat', 1, 'false')}${oldRegion('turned', 8, 'true')}`,
  ],
  [
    'spine.atlas.txt',
    'libgdx-atlas',
    ['left', 'right'],
    'page.png\nsize:10,6\nleft\nbounds:8,1,3,2\noffsets:1,1,6,6\nrotate:90\nright\nbounds:5,1,3,2\nrotate:270\noffsets:1,1,6,6\n',
  ],
  ['zero.plist', 'cocos2d-plist', ['flat'], plist(0, { flat: cocos0 })],
  ['one.plist', 'cocos2d-plist', ['flat'], plist(1, { flat: cocos2(1) })],
  ['two.plist', 'cocos2d-plist', ['turned'], plist(2, { turned: { ...cocos2(5), rotated: true } })],
  ['three.plist', 'cocos2d-plist', ['flat', 'turned'], plist(3, { flat: cocos3(1, false), turned: cocos3(5, true) })],
  ['four.tres', 'godot-tres', ['four'], tres('res://page.png')],
  [
    'three.tres',
    'godot-tres',
    ['three'],
    `[gd_resource type="AtlasTexture" load_steps=2 format=2]

[ext_resource path="res://page.png" type="Texture" id=1]

[resource]
flags = 4
atlas = ExtResource( 1 )
region = Rect2( 1, 1, 3, 2 )
margin = Rect2( 1, 3, 3, 4 )
`,
  ],
]

/** Writes the files and imports the named ones, or else the first. */
export function open(files: Files, ...names: string[]) {
  const path = folderWith(files)
  return importArt((names.length > 0 ? names : Object.keys(files).slice(0, 1)).map((name) => path(name)))
}

/** Each frame as the artist drew it, by name. */
export function spritesOf(atlas: Atlas): Record<string, Image> {
  return Object.fromEntries(
    atlas.frames.map((frame) => {
      const image = blankImage(frame.sourceSize)
      paste(image, uprightImage(atlas, frame), frame.trim.x, frame.trim.y)
      return [frame.name, image]
    }),
  )
}

/** Matches the rejection of an import. */
export const refusal = (message: string) => ({ name: 'InputError', message })
