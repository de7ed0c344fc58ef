import { createHash } from 'node:crypto'
import { truncateSync, writeFileSync } from 'node:fs'
import { relative } from 'node:path'
import { describe, expect, test } from 'vitest'
import { blankImage } from '../../../core/base/image.ts'
import { importArt } from '../../../main/import/art.ts'
import { folderWith, picture, pngHeader, pngOf } from '../../support/fixtures.ts'
import { ART, FLAT, hash, open, PAGE, PAGE_PNG, spritesOf, tres, unity, UNTRIMMED } from './samples.ts'

const ATLAS = { 'sheet.json': hash({ a: FLAT }), 'page.png': PAGE_PNG }

describe('one image', () => {
  test('is an atlas of one frame, and its file is listed with its hash', async () => {
    const path = folderWith({ 'Дерево.PNG': PAGE_PNG })('Дерево.PNG')
    const art = await importArt([relative('.', path)])
    expect(art).toMatchObject({ kind: 'image', format: 'png', findings: [] })
    expect(spritesOf(art.atlas)).toEqual({ Дерево: PAGE })
    expect(art.files).toEqual([{ path, sha256: createHash('sha256').update(PAGE_PNG).digest('hex') }])
  })

  test('stays one image beside its descriptor, which is pointed out', async () => {
    const art = await open({ ...ATLAS, 'page.json': '{"frame": {' }, 'page.png')
    expect(art).toMatchObject({
      kind: 'image',
      findings: [{ code: 'descriptor-beside', fix: { text: 'Open sheet.json to get its frames.' } }],
    })
  })

  test('gets no hint from a .meta that slices nothing', async () => {
    expect((await open({ 'page.png': PAGE_PNG, 'page.png.meta': unity(1) })).findings).toEqual([])
  })
})

describe('several descriptors', () => {
  const sheet = (own: number, other: number) =>
    hash(
      { [`f${own}`]: FLAT, same: FLAT },
      { image: `${own}.png`, related_multi_packs: [`${other}.json`] },
      { animations: { run: ['f0', 'f1'] } },
    )
  const multipack = { '0.json': sheet(0, 1), '1.json': sheet(1, 0), '0.png': PAGE_PNG, '1.png': PAGE_PNG }

  test.each([[['0.json']], [['1.json']], [['1.png', '1.json', '0.json', '0.json']], [['']]])(
    'a multipack is one atlas when opened as %j',
    async (names) => {
      const { atlas, files, findings } = await open(multipack, ...names)
      expect(atlas.frames.map(({ name, page }) => `${name} ${page}`)).toEqual(['f0 0', 'same 0', 'f1 1', 'same (2) 1'])
      expect([atlas.pages.length, files.length, findings, atlas.animations]).toEqual([2, 4, [], { run: ['f0', 'f1'] }])
    },
  )

  test('resources on one page share it', async () => {
    const files = { 'a.tres': tres('res://page.png'), 'sub/b.tres': tres('res://page.png'), 'page.png': PAGE_PNG }
    const { atlas } = await open(files, 'a.tres', 'sub/b.tres')
    expect([spritesOf(atlas), atlas.pages.length]).toEqual([{ a: UNTRIMMED, b: UNTRIMMED }, 1])
  })

  test('one atlas exported twice has its frames once', async () => {
    expect((await open({ ...ATLAS, 'copy.json': ATLAS['sheet.json'] }, '')).atlas.frames).toHaveLength(1)
  })

  test('another image is packed if it was picked, and reported if it only lay in the folder', async () => {
    const files = { ...ATLAS, 'extra.png': pngOf(ART) }
    const picked = await open(files, ...Object.keys(files))
    expect(spritesOf(picked.atlas)).toEqual({ a: UNTRIMMED, extra: ART })
    const folder = await open(files, '')
    expect(spritesOf(folder.atlas)).toEqual({ a: UNTRIMMED })
    expect(folder.findings).toMatchObject([{ code: 'images-left-out', message: expect.stringContaining('extra.png') }])
  })

  test('an absolute path is not followed', async () => {
    const path = folderWith({ 'elsewhere/page.png': PAGE_PNG })
    writeFileSync(path('a.json'), hash({ a: FLAT }, { image: path('elsewhere/page.png') }))
    await expect(importArt([path('a.json')])).rejects.toThrow('not followed; put page.png beside it')
  })
})

describe('loose images', () => {
  test('a folder is packed in natural order, without what came along', async () => {
    const dot = picture('x')
    const { atlas, format, files } = await open(
      {
        'art/walk10.png': pngOf(ART),
        'art/walk2.png': pngOf(dot),
        'art/walk2.png.meta': unity(1),
        'art/walk10.png.meta': unity(0),
        'art/walk2.png.import': '[remap]',
        'art/ui/walk2.png': PAGE_PNG,
        'art/._walk2.png': 'a resource fork',
        'art/.cache/old.png': PAGE_PNG,
        'art/License.txt': 'CC0',
        'art/settings.json': '{"frames": 12}',
      },
      'art',
    )
    expect(Object.entries(spritesOf(atlas))).toEqual([
      ['ui/walk2', PAGE],
      ['walk2', dot],
      ['walk10', ART],
    ])
    expect([atlas.name, format, atlas.pages.length, files.length]).toEqual(['art', 'loose-images', 1, 6])
  })

  test('images lie two texels apart, under unique names, however they were picked', async () => {
    const files = { 'a/x.png': pngOf(picture('a')), 'b/x.png': pngOf(picture('b')), 'b/x.png.import': '[remap]' }
    const { atlas } = await open(files, 'b/x.png.import', 'b/x.png', 'a/x.png')
    expect(spritesOf(atlas)).toEqual({ x: picture('a'), 'x (2)': picture('b') })
    expect([picture('a..b'), picture('a', '.', '.', 'b')]).toContainEqual(atlas.pages[0].image)
    expect((await open(files, 'a/x.png', 'b/x.png')).atlas).toEqual(atlas)
  })

  test('pages grow past 4096 only for an image that needs it', async () => {
    const strip = (width: number, height: number) => pngOf(blankImage({ width, height }))
    const sides = async (width: number) =>
      (await open({ 'a.png': strip(width, 1), 'b.png': strip(1, 4096) }, '')).atlas.pages.map(({ image }) =>
        Math.max(image.width, image.height),
      )
    expect(await sides(4096)).toEqual([4096, 4096])
    expect(await sides(5000)).toEqual([5000])
  })

  test('a broken atlas in a folder is an error, not loose images', async () => {
    const files = { ...ATLAS, 'sheet.json': ATLAS['sheet.json'].slice(0, 80) }
    await expect(open(files, '')).rejects.toThrow('sheet.json: the JSON is cut off')
  })
})

describe('refusals', () => {
  test('a path that is not there, and a folder without art', async () => {
    await expect(open({}, 'gone.png')).rejects.toThrow(/^gone.png: there is no such file or folder$/)
    await expect(open({ 'art/notes.txt': 'later' }, 'art')).rejects.toThrow('art: it holds no image or atlas')
  })

  test('too many texels, told from headers alone', async () => {
    const huge = pngHeader(8192, 8192)
    await expect(open({ 'a.png': huge, 'b.png': huge, 'c.png': huge }, '')).rejects.toThrow(/^c.png: .*limit/)
  })

  test('too many bytes, told without reading them', async () => {
    const path = folderWith({ 'a.psd': '8BPS' })('a.psd')
    truncateSync(path, 2 ** 30 + 1)
    await expect(importArt([path])).rejects.toThrow('a.psd: the input comes to 1025 MiB; the limit is 1024 MiB')
  })
})
