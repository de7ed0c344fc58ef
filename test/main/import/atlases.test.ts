import { describe, expect, test, vi } from 'vitest'
import { pngOf } from '../../support/fixtures.ts'
import {
  ART,
  cocos3,
  DESCRIPTORS,
  FLAT,
  hash,
  json,
  open,
  PAGE,
  PAGE_PNG,
  plist,
  refusal,
  spritesOf,
  tres,
  unity,
  UNITY_SPRITE,
  UNTRIMMED,
} from './samples.ts'

const onPage = (name: string, text: string | Buffer) => open({ [name]: text, 'page.png': PAGE_PNG })
const codesOf = ({ findings }: { findings: { code: string }[] }) => findings.map(({ code }) => code)

describe.each(DESCRIPTORS)('%s', (name, format, frames, text) => {
  const expected = Object.fromEntries(frames.map((frame) => [frame, UNTRIMMED]))

  test('gives the sprites as they were drawn, and keeps its source', async () => {
    const art = await onPage(name, text)
    expect(spritesOf(art.atlas)).toEqual(expected)
    expect(art).toMatchObject({ kind: 'atlas', format, atlas: { sources: [{ name, format, text }] } })
  })

  test.each([
    ['a byte order mark and CRLF', Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`)],
    ['UTF-16', Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['blank lines around it', Buffer.from(`\n\n${text}\n\n`)],
  ])('reads the same with %s', async (_, bytes) => {
    expect(spritesOf((await onPage(name, bytes)).atlas)).toEqual(expected)
  })

  test('keeps names in other scripts', async () => {
    const { atlas } = await onPage(name.replace(frames[0], '木é'), text.replace(frames[0], '木é'))
    expect(atlas.frames[0].name).toBe('木é')
  })

  test('is refused by name, and quietly, when cut off', async () => {
    const noise = vi.spyOn(console, 'error')
    const cut = text.slice(0, text.lastIndexOf('3'))
    await expect(onPage(name, cut)).rejects.toMatchObject(
      refusal(expect.stringMatching(`^${name}: .*(cut off|expected)`)),
    )
    expect(noise).not.toHaveBeenCalled()
  })

  test('names its missing page', async () => {
    await expect(open({ [name]: text })).rejects.toThrow(new RegExp(`^${name}: its image .*page.png is missing$`))
  })
})

describe('what each format adds', () => {
  test.each([
    ['a.json', hash({ a: { ...FLAT, pivot: { x: 0.5, y: 0.25 } } })],
    ['a.json', hash({ a: { ...FLAT, anchor: { x: 0.5, y: 0.25 } } })],
    [
      'a.json',
      hash({ a: FLAT }, { slices: [{ keys: [{ frame: 0, bounds: { x: 1, y: 1 }, pivot: { x: 2, y: 0.5 } }] }] }),
    ],
    ['a.plist', plist(3, { a: { ...cocos3(1, false), anchor: '{0.5,0.75}' } })],
    [
      'a.xml',
      '<TextureAtlas imagePath="page.png"><SubTexture name="a" x="0" y="0" width="4" height="4" pivotX="2" pivotY="1"/></TextureAtlas>',
    ],
  ])('a pivot is a share of the source from its top left (%#)', async (name, text) => {
    expect((await onPage(name, text)).atlas.frames[0].pivot).toEqual({ x: 0.5, y: 0.25 })
  })

  test('Aseprite tags play in their direction, even when frames share a name', async () => {
    const frameTags = ['forward', 'reverse', 'pingpong'].map((name) => ({ name, from: 1, to: 3, direction: name }))
    const frames = ['x', 'a', 'a', 'b'].map((filename) => ({ filename, ...FLAT }))
    expect((await onPage('a.json', hash(frames, { frameTags }))).atlas.animations).toEqual({
      forward: ['a', 'a (2)', 'b'],
      reverse: ['b', 'a (2)', 'a'],
      pingpong: ['a', 'a (2)', 'b', 'a (2)'],
    })
  })

  test('libGDX indexes name frames and order animations; pma belongs to its page', async () => {
    const text =
      'page.png\npma:true\nwalk\nbounds:1,1,3,2\nindex:10\n\nb.png\nsize:3,2\nwalk\nbounds:0,0,3,2\nindex:2\n'
    const { atlas } = await open({ 'a.atlas': text, 'page.png': PAGE_PNG, 'b.png': pngOf(ART) })
    expect(spritesOf(atlas)).toEqual({ walk_10: ART, walk_2: ART })
    expect(atlas.animations).toEqual({ walk: ['walk_2', 'walk_10'] })
    expect(atlas.pages.map((page) => page.premultiplied)).toEqual([true, false])
  })

  test('polygon packing is warned of', async () => {
    const spine = await onPage('a.atlas', 'page.png\na\nbounds:1,1,3,2\nb\nbounds:1,1,3,2\nrotate:180\n')
    expect(spritesOf(spine.atlas)).toEqual({ a: ART })
    expect(codesOf(spine)).toEqual(['frames-upside-down', 'polygon-packing'])
    expect(codesOf(await onPage('a.json', hash({ a: { ...FLAT, triangles: [] } })))).toEqual(['polygon-packing'])
  })

  test('Unity measures from the bottom left, and a name stays text', async () => {
    const { atlas } = await onPage('page.png.meta', unity(2, UNITY_SPRITE))
    expect(spritesOf(atlas)).toEqual({ '007': ART })
    expect(atlas.frames[0].pivot).toEqual({ x: 0.25, y: 0.875 })
  })

  test("Unity's Single mode is the whole image, whatever old slices remain", async () => {
    const { atlas } = await onPage('page.png.meta', unity(1, UNITY_SPRITE))
    expect(spritesOf(atlas)).toEqual({ page: PAGE })
    expect(atlas.frames[0].pivot).toEqual({ x: 0.5, y: 1 })
  })

  test.each([
    ['3', (kind: string, id: number) => `${kind}Resource( ${id} )`, (texture: string) => texture, '"run"'],
    [
      '4',
      (kind: string, id: number) => `${kind}Resource("${id}")`,
      (texture: string) => `{\n"duration": 1.0,\n"texture": ${texture}\n}`,
      '&"run"',
    ],
  ])('Godot %s SpriteFrames take sub-resources, whole images and other resources', async (_, ref, step, name) => {
    const steps = [ref('Sub', 1), ref('Ext', 2), ref('Ext', 3), ref('Sub', 1)].map(step)
    const { atlas } = await open({
      'game/hero/hero.tres': `[gd_resource type="SpriteFrames"]
[ext_resource path="res://art/page.png" id=1]
[ext_resource path="res://art/whole.png" id=2]
[ext_resource path="res://art/other.tres" id=3]
[sub_resource type="AtlasTexture" id=1]
atlas = ${ref('Ext', 1)}
region = Rect2(1, 1, 3, 2)
[resource]
animations = [{\n"frames": [${steps.join(', ')}],\n"loop": true,\n"name": ${name}\n}]\n`,
      'game/project.godot': '',
      'game/art/page.png': PAGE_PNG,
      'game/art/whole.png': pngOf(ART),
      'game/art/other.tres': tres('res://art/page.png'),
      'game/hero/art/page.png': 'not the one that res:// means',
    })
    expect(spritesOf(atlas)).toEqual({ run_0: ART, whole: ART, other: UNTRIMMED })
    expect(atlas.animations).toEqual({ run: ['run_0', 'whole', 'other', 'run_0'] })
    expect(atlas.pages).toHaveLength(2)
  })

  test('XML character references are resolved', async () => {
    const text =
      '<TextureAtlas imagePath="page.png"><SubTexture name="&#233;&amp;木" x="1" y="1" width="3" height="2"/></TextureAtlas>'
    expect(spritesOf((await onPage('a.xml', text)).atlas)).toEqual({ 'é&木': ART })
  })
})

describe('finding the page', () => {
  test.each([
    ['art\\page.png', 'art/page.png'],
    ['Art/PAGE.PNG', 'art/page.png'],
    ['caf\u00e9.png', 'cafe\u0301.png'],
    ['../export/page.png', 'page.png'],
    ['C:\\Users\\art\\page.png', 'page.png'],
  ])('%s finds %s', async (image, stored) => {
    const art = await open({ 'a.json': hash({ a: FLAT }, { image }), [stored]: PAGE_PNG })
    expect([spritesOf(art.atlas), art.findings]).toEqual([{ a: UNTRIMMED }, []])
  })

  test("an image with the descriptor's name stands in, and is reported", async () => {
    const { findings } = await open({ 'a.json': hash({ a: FLAT }), 'a.png': PAGE_PNG })
    expect(findings).toMatchObject([
      { code: 'page-substituted', message: 'a.json names page.png, which is not there, so a.png was used.' },
    ])
  })

  test('the first page does not stand in for a missing second', async () => {
    const text = 'a.png\nx\nbounds:1,1,3,2\n\na2.png\ny\nbounds:1,1,3,2\n'
    await expect(open({ 'a.atlas': text, 'a.png': PAGE_PNG })).rejects.toThrow('a.atlas: its image a2.png is missing')
  })
})

describe('frames that do not fit', () => {
  const at = (x: number, y: number, w: number, h: number) => ({ frame: { x, y, w, h } })

  test('an empty frame is left out, of its animation too', async () => {
    const art = await onPage('a.json', hash({ a: FLAT, b: at(0, 0, 0, 0) }, {}, { animations: { run: ['a', 'b'] } }))
    expect([spritesOf(art.atlas), art.atlas.animations]).toEqual([{ a: UNTRIMMED }, { run: ['a'] }])
    expect(codesOf(art)).toEqual(['frames-empty'])
  })

  test('fractions are rounded, and art may pass the edge of its source', async () => {
    const a = { ...at(0.9, 1.2, 3.1, 1.9), spriteSourceSize: { x: -1, y: 1 }, sourceSize: { w: 3, h: 2 } }
    expect((await onPage('a.json', hash({ a }))).atlas.frames).toMatchObject([
      { rect: { x: 1, y: 1, width: 3, height: 2 }, trim: { x: -1, y: 1 }, sourceSize: { width: 3, height: 2 } },
    ])
  })

  test('a page that was only padded is used, with a warning', async () => {
    const art = await onPage('a.json', hash({ a: FLAT }, { size: { w: 9, h: 5 } }))
    expect([spritesOf(art.atlas), codesOf(art)]).toEqual([{ a: UNTRIMMED }, ['page-size-differs']])
  })

  test('names in a legacy encoding are reported', async () => {
    expect(codesOf(await onPage('a.json', Buffer.from(hash({ café: FLAT }), 'latin1')))).toEqual(['names-garbled'])
  })

  test.each([
    ['a.json', hash({ a: at(8, 0, 3, 2) }), 'frame "a" (3×2 at 8, 0) is off its page: page.png is 10×6'],
    ['a.json', hash({ a: at(0, -1, 3, 2) }), 'frame "a" (3×2 at 0, -1) is off its page'],
    [
      'a.json',
      hash({ a: FLAT }, { size: { w: 20, h: 12 } }),
      'page.png is 10×6, but the descriptor was written for 20×12',
    ],
    ['a.json', hash({ a: FLAT }, { size: { w: 5, h: 3 } }), 'export both at the same scale'],
    ['a.json', hash({ a: { ...FLAT, sourceSize: { w: 9000, h: 6 } } }), 'the limit is 8192 a side'],
    ['a.json', hash({}), 'the atlas has no frames'],
    ['a.json', hash(Array(50_001).fill(at(0, 0, 1, 1))), 'the atlas has 50,001 frames; the limit is 50,000'],
    ['a.json', hash({ a: { frame: { x: 'left' } } }), 'frame "a": frame.x is "left"; expected number'],
    ['a.json', hash({ a: FLAT }, { related_multi_packs: ['b.json'] }), 'its related sheet b.json is missing'],
    ['a.json', json({ name: 'a package' }), 'this JSON is not an atlas'],
    ['a.json', '', 'the file is empty'],
    ['a.json', `// hero\n${hash({ a: FLAT })}`, 'the JSON is cut off or malformed'],
    ['a.xml', '<svg/>', 'this XML is not an atlas'],
    ['a.txt', 'Dear artist', 'unknown format'],
    ['a.plist', 'bplist00', 'binary property list'],
    ['a.plist', plist(4, {}), 'metadata.format is 4'],
    ['a.atlas', 'page.png\na\nbounds:1,1,3,2\n\nb\nbounds:1,1,3,2', '"b" (line 5) is a region'],
    ['a.atlas', 'page.png\na\nbounds:1,1,3,2\nrotate:45', 'rotate of "a" (line 2) is "45"'],
    ['a.tres', '[gd_resource type="Theme"]', 'this Godot resource is a Theme'],
    ['page.png.meta', unity(0), 'describe no sprites; open page.png itself'],
    ['page.png.meta', unity(2, UNITY_SPRITE).slice(0, -8), 'the YAML is cut off'],
  ])('%s is refused with its cause (%#)', async (name, text, cause) => {
    const attempt = onPage(name, text)
    await expect(attempt).rejects.toMatchObject(refusal(expect.stringMatching(`^${name}: `)))
    await expect(attempt).rejects.toThrow(cause)
  })
})
