/**
 * Renders presets/art/source/*.svg into the built-in atlas, woodland.png and woodland.json (TexturePacker hash), and
 * the app's icon.
 */
import { readdir, readFile, writeFile } from 'node:fs/promises'
import { decode, encode, type PngDataArray } from 'fast-png'
import { chromium, type Page } from 'playwright'
import { packInto } from '../core/base/pack.ts'
import { findBrowser } from '../main/hosts/find-browser.ts'

const ART = new URL('../presets/art/', import.meta.url)
const BUILD = new URL('../build/', import.meta.url)
const SOURCE = new URL('source/', ART)
const IMAGE = 'woodland.png'
const MAX_SIDE_TEXELS = 512
/** TexturePacker's default, and too little for a shadow, as in most atlases that people ship. */
const GAP_TEXELS = 2

interface Sprite {
  name: string
  rgba: PngDataArray
  sourceSize: { w: number; h: number }
  /** The smallest rectangle that holds every texel with any alpha. */
  trim: { x: number; y: number; w: number; h: number }
}

async function render(page: Page, file: string): Promise<Sprite> {
  await page.setContent(await readFile(new URL(file, SOURCE), 'utf8'))
  const { width, height, channels, data } = decode(await page.locator('svg').screenshot({ omitBackground: true }))
  if (channels !== 4) throw new Error(`${file} has no transparent background`)
  const drawn = [...Array(width * height).keys()].filter((texel) => data[texel * 4 + 3] > 0)
  if (drawn.length === 0) throw new Error(`${file} draws nothing`)
  const columns = drawn.map((texel) => texel % width)
  const rows = drawn.map((texel) => Math.floor(texel / width))
  const [x, y] = [Math.min(...columns), Math.min(...rows)]
  const trim = { x, y, w: Math.max(...columns) + 1 - x, h: Math.max(...rows) + 1 - y }
  return { name: file.replace(/\.svg$/, ''), rgba: data, sourceSize: { w: width, h: height }, trim }
}

const sprites: Sprite[] = []
const browser = await chromium.launch({ executablePath: findBrowser() })
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 1280 } })
  const files = (await readdir(SOURCE)).filter((file) => file.endsWith('.svg'))
  for (const file of files.sort()) sprites.push(await render(page, file))
  await page.setContent(await readFile(new URL('icon.svg', BUILD), 'utf8'))
  await writeFile(new URL('icon.png', BUILD), await page.locator('svg').screenshot({ omitBackground: true }))
} finally {
  await browser.close()
}

// Each cell has the gap on its right and below; the sheet adds it on the left and above.
const cells = sprites.map(({ trim }) => ({ width: trim.w + GAP_TEXELS, height: trim.h + GAP_TEXELS }))
const { pages, places } = packInto(cells, { width: MAX_SIDE_TEXELS - GAP_TEXELS, height: MAX_SIDE_TEXELS - GAP_TEXELS })
if (pages.length !== 1) throw new Error(`the sprites need ${pages.length} pages of ${MAX_SIDE_TEXELS} texels, not one`)

const sheet = new Uint8Array(MAX_SIDE_TEXELS * MAX_SIDE_TEXELS * 4)
const frames: Record<string, object> = {}
for (const [index, { name, rgba, sourceSize, trim }] of sprites.entries()) {
  const frame = { x: places[index].x + GAP_TEXELS, y: places[index].y + GAP_TEXELS, w: trim.w, h: trim.h }
  for (let row = 0; row < trim.h; row++) {
    const from = ((trim.y + row) * sourceSize.w + trim.x) * 4
    sheet.set(rgba.slice(from, from + trim.w * 4), ((frame.y + row) * MAX_SIDE_TEXELS + frame.x) * 4)
  }
  const trimmed = trim.w < sourceSize.w || trim.h < sourceSize.h
  frames[name] = { frame, rotated: false, trimmed, spriteSourceSize: trim, sourceSize }
}

const meta = { image: IMAGE, format: 'RGBA8888', size: { w: MAX_SIDE_TEXELS, h: MAX_SIDE_TEXELS }, scale: '1' }
const png = encode({ width: MAX_SIDE_TEXELS, height: MAX_SIDE_TEXELS, data: sheet }, { zlib: { level: 9 } })
await writeFile(new URL(IMAGE, ART), png)
await writeFile(new URL('woodland.json', ART), `${JSON.stringify({ frames, meta }, null, 2)}\n`)
console.log(`${IMAGE}: ${sprites.length} sprites, ${png.length} bytes`)
