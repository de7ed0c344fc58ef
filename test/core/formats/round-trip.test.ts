/** Any frames, written in each format, are read as they were, and as they were moved once the text is rewritten. */
import fc from 'fast-check'
import { expect, test } from 'vitest'
import type { Size } from '../../../core/base/image.ts'
import { checkFrames } from '../../../core/formats/atlas/check.ts'
import { storedRect } from '../../../core/formats/atlas/descriptor.ts'
import { readDescriptor } from '../../../core/formats/atlas/read-descriptor.ts'
import { marginOf } from '../../../core/formats/atlas/rewrite.ts'
import { writeTexturePacker } from '../../../core/formats/atlas/texture-packer.ts'
import { rewriteDescriptor } from '../../../core/formats/atlas/write-descriptor.ts'
import { uprightSize, type Frame, type Rotation } from '../../../core/scene/atlas.ts'

const [PAGE, NEW_PAGE] = [
  { width: 300, height: 280 },
  { width: 512, height: 400 },
]

interface Format {
  name: string
  turned: Rotation
  trims: boolean
  /** Sources keep their size, and do not widen to hold the shadow. */
  keepsSources: boolean
  write: (frames: Frame[]) => string
}

const escaped = (name: string) => name.replace(/[&<"]/g, (sign) => `&#${sign.charCodeAt(0)};`)
const each = (frames: Frame[], write: (frame: Frame, art: Size, index: number) => string) =>
  frames.map((frame, index) => write(frame, uprightSize(frame), index)).join('')
const below = ({ sourceSize, trim }: Frame, art: Size) => sourceSize.height - art.height - trim.y

const FORMATS: Format[] = [
  {
    name: 'a.json',
    turned: 'clockwise',
    trims: true,
    keepsSources: true,
    write: (frames) => {
      const document = JSON.parse(writeTexturePacker({ file: 'page.png', size: PAGE, oldSize: PAGE }, frames))
      for (const { name, rotation } of frames) document.frames[name].rotated = rotation !== 'none'
      return JSON.stringify(document)
    },
  },
  {
    name: 'a.xml',
    turned: 'clockwise',
    trims: true,
    keepsSources: false,
    write: (frames) =>
      `<TextureAtlas imagePath="page.png">\n${each(frames, ({ name, rect, rotation, trim, sourceSize }) => {
        const frame = { frameX: -trim.x, frameY: -trim.y, frameWidth: sourceSize.width, frameHeight: sourceSize.height }
        const fields = Object.entries({ name: escaped(name), ...rect, ...frame, rotated: rotation !== 'none' })
        return `<SubTexture ${fields.map(([key, value]) => `${key}="${value}"`).join(' ')}/>\n`
      })}</TextureAtlas>\n`,
  },
  {
    name: 'a.atlas',
    turned: 'counterclockwise',
    trims: true,
    keepsSources: true,
    write: (frames) =>
      `page.png\nfilter: Linear,Linear\n${each(frames, (frame, art, index) => {
        const { name, rect, trim, sourceSize, rotation } = frame
        const [xy, size] = [`${rect.x},${rect.y}`, `${art.width},${art.height}`]
        const [offset, orig] = [`${trim.x},${below(frame, art)}`, `${sourceSize.width},${sourceSize.height}`]
        const fields =
          index % 2
            ? `bounds:${xy},${size}\noffsets:${offset},${orig}`
            : `xy:${xy}\nsize:${size}\norig:${orig}\noffset:${offset}`
        return `${name}\nrotate:${rotation !== 'none'}\n${fields}\n`
      })}`,
  },
  {
    name: 'a.plist',
    turned: 'clockwise',
    trims: true,
    keepsSources: true,
    write: (frames) =>
      `<plist><dict><key>frames</key><dict>${each(frames, (frame, art) => {
        const { name, rect, trim, sourceSize, rotation } = frame
        const offset = [trim.x - (sourceSize.width - art.width) / 2, (below(frame, art) - trim.y) / 2]
        return `<key>${escaped(name)}</key><dict>
          <key>frame</key><string>{{${rect.x},${rect.y}},{${art.width},${art.height}}}</string>
          <key>offset</key><string>{${offset.join()}}</string><key>rotated</key><${rotation !== 'none'}/>
          <key>sourceSize</key><string>{${sourceSize.width},${sourceSize.height}}</string></dict>`
      })}</dict><key>metadata</key><dict><key>format</key><integer>2</integer></dict></dict></plist>\n`,
  },
  {
    name: 'a.tres',
    turned: 'none',
    trims: true,
    keepsSources: false,
    write: (frames) =>
      `[gd_resource type="SpriteFrames"]\n[ext_resource path="page.png" id=1]\n${each(
        frames,
        ({ rect, trim, sourceSize }, art, index) => `[sub_resource type="AtlasTexture" id=${index}]
atlas = ExtResource(1)
region = Rect2(${Object.values(rect).join()})
margin = Rect2(${trim.x}, ${trim.y}, ${sourceSize.width - art.width}, ${sourceSize.height - art.height})\n`,
      )}[resource]\nanimations = [{"name": "a", "frames": [${frames.map((_, i) => `SubResource(${i})`).join()}]}]\n`,
  },
  {
    name: 'page.png.meta',
    turned: 'none',
    trims: false,
    keepsSources: false,
    write: (frames) =>
      `fileFormatVersion: 2\nTextureImporter:\n  spriteMode: 2\n  spriteSheet:\n    sprites:\n${each(
        frames,
        ({ name, rect: { x, y, width, height } }) => `    - name: ${JSON.stringify(name)}
      rect: {x: ${x}, y: ${PAGE.height - y - height}, width: ${width}, height: ${height}}
      alignment: 0\n`,
      )}`,
  },
]

const upTo = (max: number, min = 0) => fc.integer({ min, max })
const letters = fc.constantFrom(...`aZ09 _-./\\&<>"'$#木é`.split(''), '🌲')
const drawn = fc.record({
  name: fc.string({ unit: letters, maxLength: 6 }),
  place: fc.tuple(upTo(200), upTo(200), upTo(200), upTo(200)),
  art: fc.record({ width: upTo(60, 1), height: upTo(60, 1) }),
  border: fc.tuple(upTo(9), upTo(9), upTo(9), upTo(9)),
  isTurned: fc.boolean(),
})

test.each(FORMATS)('$name', async ({ name: fileName, turned, trims, keepsSources, write }) => {
  const read = async (text: string, size: Size) => {
    const descriptor = await readDescriptor(text, fileName)
    return { descriptor, frames: checkFrames(descriptor, fileName, [{ name: 'page.png', size }]).frames as Frame[] }
  }
  /** Where the art lies from the middle of its source, which is what an engine keeps in place. */
  const essence = (frame: Frame) => ({
    name: fileName === 'a.tres' ? '' : frame.name,
    rect: frame.rect,
    rotation: frame.rotation,
    fromMiddle: [frame.trim.x - frame.sourceSize.width / 2, frame.trim.y - frame.sourceSize.height / 2],
    ...(keepsSources && { sourceSize: frame.sourceSize }),
  })
  const arbitraries = [
    fc.array(drawn, { minLength: 1, maxLength: 6 }),
    upTo(12),
    fc.constantFrom('\n', '\r\n', '\r'),
  ] as const
  const check = fc.asyncProperty(...arbitraries, async (sprites, room, lineEnd) => {
    const frames = sprites.map(({ name, place, art, border, isTurned }, index): Frame => {
      const [left, top, right, bottom] = trims ? border : [0, 0, 0, 0]
      const rotation = isTurned ? turned : 'none'
      const sourceSize = { width: left + art.width + right, height: top + art.height + bottom }
      const rect = storedRect(place[0], place[1], art, rotation)
      return { name: `f${name}${index}`, page: 0, rect, rotation, sourceSize, trim: { x: left, y: top } }
    })
    const text = write(frames).replaceAll('\n', lineEnd)
    const before = await read(text, PAGE)
    expect(before.frames.map(essence)).toEqual(frames.map(essence))

    const moves = before.frames.map((from, index) => {
      const [x, y] = sprites[index].place.slice(2)
      const rect = { x, y, width: from.rect.width + 2 * room, height: from.rect.height + 2 * room }
      return { from, to: { ...from, rect, trim: { x: from.trim.x - room, y: from.trim.y - room } } }
    })
    const moved = moves.map(({ to }) => to)
    const pages = [{ file: 'new.png', size: NEW_PAGE, oldSize: PAGE }]
    const rewrite = { pages, moves, margin: marginOf(moved), needsMipmaps: false }
    const after = await read(rewriteDescriptor(before.descriptor.format, text, rewrite), NEW_PAGE)
    expect(after.frames.map(essence)).toEqual(moved.map(essence))
    expect(after.descriptor.pages[0].file).toBe(fileName === 'page.png.meta' ? 'page.png' : 'new.png')
  })
  await fc.assert(check, { seed: 5, numRuns: 80 })
})
