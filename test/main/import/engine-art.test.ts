import { mkdirSync, renameSync } from 'node:fs'
import fc from 'fast-check'
import { describe, expect, onTestFinished, test } from 'vitest'
import { generateImage } from '../../../core/base/image.ts'
import { parseJson } from '../../../core/base/json.ts'
import { bakeSprites } from '../../../core/features/bake/sprites.ts'
import { checkSprites } from '../../../core/features/doctor/sprites.ts'
import { setParams } from '../../../core/preset/params.ts'
import { spriteSceneOf } from '../../../core/run/frame-planner.ts'
import { reviewImports } from '../../../core/scenes/sprites/texture-imports.ts'
import { importArt } from '../../../main/import/art.ts'
import { openProject } from '../../../main/import/project.ts'
import { folderWith, picture, pngOf, type Files } from '../../support/fixtures.ts'
import { ART, FLAT, hash, json, open, PAGE_PNG, spritesOf } from './samples.ts'
import { guid, spriteAtlas, textureMeta, unityFile, type MetaOptions } from './unity-samples.ts'

const SQUARE = pngOf(picture('....', '.ab.', '.cd.', '....'))
const FOLDER = {
  'Assets/Art/sheet.png': PAGE_PNG,
  'Assets/Art/sheet.png.meta': textureMeta(1, {
    slices: [
      ['flat', -7, 1, 3, 3, 2],
      ['dot', 8, 1, 4, 1, 1],
    ],
  }),
  'Assets/Art/Hero/hero.png': pngOf(ART),
  'Assets/Art/Hero/hero.png.meta': textureMeta(2, { more: '  alignment: 7\n' }),
  'Assets/Art/Hero.meta': `fileFormatVersion: 2\nguid: ${guid(3)}\nfolderAsset: yes\n`,
  'Assets/Art/bumps.png': PAGE_PNG,
  'Assets/Art/bumps.png.meta': textureMeta(4, { more: '  textureType: 1\n' }),
}

async function projectWith(files: Files, patch = {}, input = Object.keys(files)[0]) {
  const project = await openProject({ inputs: [input], folder: folderWith(files)(), appFolder: '' })
  return { ...project, preset: setParams(project.preset, { count: 1, ...patch }) }
}

const codesOf = (findings: { code: string }[]) => findings.map(({ code }) => code)

describe('a Unity sprite folder', () => {
  test('gives its sliced and its single sprites, but not its normal maps', async () => {
    const { atlas, findings } = await open(FOLDER, 'Assets/Art')
    expect(spritesOf(atlas)).toEqual({ flat: ART, dot: picture('a'), 'Hero/hero': ART })
    expect([atlas.name, atlas.frames[2].pivot]).toEqual(['Art', { x: 0.5, y: 1 }])
    expect(findings).toMatchObject([{ code: 'images-left-out', message: expect.stringMatching(/: bumps.png.$/) }])
  })

  test.each([1, 2] as const)('a sprite atlas of version %i packs folders and single sprites', async (version) => {
    const own = spriteAtlas(version, 'Assets/Atlases/Main', [
      [102900000, 3],
      [-7, 1],
      [2800000, 9],
    ])
    const { atlas, findings } = await open({ ...own, ...FOLDER })
    expect(spritesOf(atlas)).toEqual({ hero: ART, flat: ART })
    const [a, b] = atlas.frames.map(({ rect }) => rect)
    expect(Math.max(Math.abs(a.x - b.x) - 3, Math.abs(a.y - b.y) - 2)).toBe(4)
    expect(atlas.pages).toMatchObject([
      { imported: { format: 'etc2', mipmaps: true, filter: 'nearest', packsTightly: true } },
    ])
    expect(Math.log2(atlas.pages[0].image.width * atlas.pages[0].image.height) % 1).toBe(0)
    expect(codesOf(findings)).toEqual(['packables-missing'])
  })

  test('what an atlas in the folder packs is there once', async () => {
    const { atlas } = await open({ ...FOLDER, ...spriteAtlas(2, 'Assets/Art/Main', [[2800000, 1]]) }, 'Assets/Art')
    expect(atlas.frames.map(({ name, page }) => `${name} ${page}`)).toEqual(['flat 0', 'dot 0', 'Hero/hero 1'])
  })

  test('damage to an atlas or to import settings gives art or a message', async () => {
    const files = { ...spriteAtlas(2, 'Assets/Main', [[2800000, 2]]), ...FOLDER } as Record<string, string>
    const name = fc.constantFrom(
      'Assets/Main.spriteatlasv2',
      'Assets/Main.spriteatlasv2.meta',
      'Assets/Art/Hero/hero.png.meta',
    )
    const check = fc.asyncProperty(
      name,
      fc.nat(300),
      fc.nat(20),
      fc.constantFrom('', '-', '9e9', '\n', '{'),
      async (path, at, cut, text) => {
        const damaged = files[path].slice(0, at) + text + files[path].slice(at + cut)
        const result = await open({ ...files, [path]: damaged }).then(
          ({ atlas }) => atlas.frames.length,
          (error: Error) => error.name,
        )
        expect([1, 'InputError']).toContain(result)
      },
    )
    await fc.assert(check, { seed: 1, numRuns: 60 })
  })
})

describe('import settings', () => {
  const astcProject = {
    'ProjectSettings/ProjectSettings.asset': unityFile(
      'PlayerSettings',
      '  m_BuildTargetDefaultTextureCompressionFormat:\n  - m_BuildTarget: Android\n    m_Formats: 03000000\n',
    ),
  }
  const unity = (options: MetaOptions, png = SQUARE) => ({
    'Assets/a.png': png,
    'Assets/a.png.meta': textureMeta(1, options),
  })
  const godot = (params: string, png = SQUARE) => ({
    'a.png': png,
    'a.png.import': `[remap]\nimporter="texture"\n[params]\n${params}\n`,
  })
  const compressed = { usual: 'textureCompression: 1' }

  test.each<[string, Files, string, boolean, string]>([
    ['point filter', unity({ filter: 0 }), 'rgba8', false, 'nearest'],
    ['automatic', unity({ ...compressed, mipmaps: true, filter: 2 }), 'etc2', true, 'trilinear'],
    ["the project's ASTC", { ...unity(compressed), ...astcProject }, 'astc6x6', false, 'bilinear'],
    ["Android's override", unity({ android: 'textureFormat: 48; overridden: 1' }), 'astc4x4', false, 'bilinear'],
    ['an override that is off', unity({ android: 'textureFormat: 48; overridden: 0' }), 'rgba8', false, 'bilinear'],
    ['a size that ETC2 cannot take', unity(compressed, PAGE_PNG), 'rgba8', false, 'bilinear'],
    [
      'Godot 4',
      godot('compress/mode=2\ncompress/high_quality=true\nmipmaps/generate=true'),
      'astc4x4',
      true,
      'trilinear',
    ],
    ['Godot 3', godot('compress/mode=0\nflags/filter=false\nflags/mipmaps=false'), 'rgba8', false, 'nearest'],
  ])('set the parameters: %s', async (_, files, format, mipmaps, filter) => {
    expect((await projectWith(files)).preset.params).toMatchObject({ texture: { format, mipmaps }, atlas: { filter } })
  })

  test("leave the garden's parameters alone", async () => {
    const folder = folderWith(unity({ filter: 0 }))()
    const { preset } = await openProject({ inputs: ['garden', 'Assets/a.png'], folder, appFolder: '' })
    expect(preset.params.texture.mipmaps).toBe(true)
  })

  test('that cannot be read are named, and the art opens', async () => {
    const { findings } = await projectWith({ 'a.png': SQUARE, 'a.png.meta': '<<<<<<< HEAD\n' })
    expect(findings).toMatchObject([
      { code: 'import-settings-unread', message: expect.stringContaining('merge conflict') },
    ])
  })

  test('a preview that differs from them says so', async () => {
    const review = async (patch: object) => codesOf(reviewImports(spriteSceneOf(await projectWith(unity({}), patch))))
    expect(await review({})).toEqual([])
    expect(await review({ 'texture.mipmaps': true, 'texture.format': 'etc2' })).toEqual([
      'mipmaps-off-on-import',
      'format-differs',
    ])
  })

  test('the doctor sees the colour under zero alpha that the import leaves', async () => {
    const colours = async (files: Files) => {
      const project = await projectWith(files)
      const findings = checkSprites({ ...project, preset: { ...project.preset, techniques: ['one-pass-article'] } })
      return codesOf(findings).filter((code) => code.startsWith('hidden-colour'))
    }
    expect(await colours(unity({}))).toEqual(['hidden-colour-fringes'])
    expect(await colours(unity({ bleeds: true }))).toEqual(['hidden-colour-glows'])
    expect(await colours(godot('process/premult_alpha=true'))).toEqual([])
  })
})

describe('premultiplied art', () => {
  const glow = (premultiplied: boolean) =>
    pngOf(generateImage(16, (u) => [...Array<number>(3).fill(premultiplied ? u : 1), u]))

  test.each(['premultipliedAlpha', 'premultiplyAlpha', 'pma'])('is known by %s in its JSON', async (key) => {
    const { atlas } = await open({ 'a.json': hash({ a: FLAT }, { [key]: true }), 'page.png': PAGE_PNG })
    expect(atlas.pages[0].premultiplied).toBe(true)
  })

  test('can be declared, as the doctor suggests', async () => {
    const hints = async (png: Buffer, patch = {}) =>
      checkSprites(await projectWith({ 'a.png': png }, patch)).filter(({ code }) => code === 'looks-premultiplied')
    const [{ fix }] = await hints(glow(true))
    expect([await hints(glow(false)), await hints(glow(true), fix.patch)]).toEqual([[], []])
    expect(spriteSceneOf(await projectWith({ 'a.png': glow(true) }, fix.patch)).atlas.pages[0].premultiplied).toBe(true)
  })
})

test.each([
  [
    'a.xml',
    '<TextureAtlas imagePath="page.png"><SubTexture name="a" x="1" y="1" w="3" h="2"/><SubTexture name="b" x="5" y="1" w="2" h="3" rotated="true"/></TextureAtlas>',
  ],
  [
    'a.json',
    json({
      ATLAS: {
        SPRITES: [
          { SPRITE: { name: 'a', x: 1, y: 1, w: 3, h: 2 } },
          { SPRITE: { name: 'b', x: 5, y: 1, w: 2, h: 3, rotated: true } },
        ],
      },
      meta: { image: 'page.png' },
    }),
  ],
])("Adobe Animate's %s opens, and so does what is baked from it", async (name, text) => {
  const project = await projectWith({ [name]: text, 'page.png': PAGE_PNG })
  expect(spritesOf(project.art!)).toEqual({ a: ART, b: ART })
  const baked = bakeSprites(project, { preBaked: true, paddedFor: null }).filter((file) => file.name.includes('/'))
  const files = baked.map(({ name: path, content }) => [
    path,
    typeof content === 'string' ? content : pngOf(content as never),
  ])
  const { atlas } = await open(Object.fromEntries(files) as Files)
  expect(atlas.frames.map(({ name: frame, rect }) => [frame, rect.width > 3])).toEqual([
    ['a', true],
    ['b', true],
  ])
})

test.each([
  ['{\n"a": 1\n"b": 2}', 3],
  ['{\n"a": [1,\n]\n}', 3],
  ['{"a": [],\n"b":\n\nNaN}', 4],
  ['{"a": "position 1",\r\n"b": tru\r\n}', 2],
  ['{\n"a": [\n\n', 2],
  ['// made by hand\n{}', 1],
])('the fault in %j is on line %i', (text, line) => {
  expect(() => parseJson(text)).toThrow(`malformed at line ${line} (`)
})

test.runIf(process.platform === 'linux')('a subfolder that cannot be read is named, and the rest opens', async () => {
  // Permissions do not stop root, but a path that is too long stops anyone.
  const deep = Array<string>(10).fill('d'.repeat(250)).join('/')
  const at = folderWith({ 'art/a.png': SQUARE })
  for (const top of ['art', 'more']) mkdirSync(at(`${top}/${deep}`), { recursive: true })
  renameSync(at('more'), at(`art/${deep}/more`))
  onTestFinished(() => renameSync(at(`art/${deep}/more`), at('more')))
  const { atlas, findings } = await importArt([at('art')])
  expect(atlas.frames).toHaveLength(1)
  expect(findings).toMatchObject([{ code: 'folders-left-out', message: expect.stringContaining('/more/') }])
})
