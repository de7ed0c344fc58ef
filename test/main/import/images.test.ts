import { readFileSync } from 'node:fs'
import { writePsdBuffer } from 'ag-psd'
import { describe, expect, test, vi } from 'vitest'
import { bigEndian, encodePng, pngHeader } from '../../support/fixtures.ts'
import { open, PAGE, PAGE_PNG, refusal } from './samples.ts'

const fixture = (name: string) => readFileSync(new URL(`../../fixtures/images/${name}`, import.meta.url))
const pixelsOf = async (name: string, bytes: Uint8Array) => [
  ...(await open({ [name]: bytes })).atlas.pages[0].image.data,
]

/** Two by two, with the colours under zero and low alpha that a canvas would lose. */
const DELICATE = [200, 100, 50, 0, 200, 100, 50, 3, 0, 255, 0, 128, 255, 0, 0, 255]

describe('PNG', () => {
  const size = { width: 11, height: 9 }
  const kinds = [
    { colorType: 0, channels: 1, depths: [1, 2, 4, 8, 16] },
    { colorType: 2, channels: 3, depths: [8, 16] },
    { colorType: 3, channels: 1, depths: [1, 2, 4, 8] },
    { colorType: 4, channels: 2, depths: [8, 16] },
    { colorType: 6, channels: 4, depths: [8, 16] },
  ].flatMap(({ depths, ...kind }) =>
    depths.flatMap((depth) =>
      [false, true].flatMap((interlaced) =>
        (kind.colorType < 4 ? [false, true] : [false]).map((keyed) => ({ ...kind, depth, interlaced, keyed })),
      ),
    ),
  )

  test.each(kinds)('type $colorType, $depth bits, interlaced $interlaced, tRNS $keyed', async (kind) => {
    const { colorType, channels, depth, keyed } = kind
    const levels = 2 ** depth
    const samples = (i: number) =>
      Array.from({ length: channels }, (_, c) => (((i * i) % 23) * 2731 + c * 9973 + 77) % levels)
    const key = samples(0)
    const paletteEntry = (i: number) => [i, 255 - i, 90]
    const chunks: Record<string, number[]> = { gAMA: bigEndian(100_000, 4) }
    if (colorType === 3) chunks.PLTE = Array.from({ length: levels }, (_, i) => paletteEntry(i)).flat()
    if (keyed) chunks.tRNS = colorType === 3 ? [0] : key.flatMap((sample) => bigEndian(sample, 2))

    const expected = Array.from({ length: size.width * size.height }, (_, i) => {
      const stored = samples(i)
      if (colorType === 3) return [...paletteEntry(stored[0]), keyed && stored[0] === 0 ? 0 : 255]
      const bytes = stored.map((sample) => (depth === 16 ? sample >> 8 : (sample * 255) / (levels - 1)))
      const alpha = channels % 2 === 0 ? bytes.pop()! : keyed && String(stored) === String(key) ? 0 : 255
      return [...(channels < 3 ? [bytes[0], bytes[0], bytes[0]] : bytes), alpha]
    })
    expect(await pixelsOf('a.png', encodePng({ ...size, ...kind, samples, chunks }))).toEqual(expected.flat())
  })
})

/** Two by two. `descriptor` holds the origin (32 is the top) and the count of alpha bits. */
function tga(type: number, bits: number, descriptor: number, body: number[], palette: number[] = []) {
  const colorMap = palette.length > 0 ? [1, type, 0, 0, palette.length / 4, 0, 32] : [0, type, 0, 0, 0, 0, 0]
  return Buffer.from([0, ...colorMap, 0, 0, 0, 0, 2, 0, 2, 0, bits, descriptor, ...palette, ...body])
}
const BGRA = DELICATE.map((_, i) => DELICATE[i % 2 === 0 ? i ^ 2 : i])
const opaque = (...greys: number[]) => greys.flatMap((grey) => [grey, grey, grey, 255])

describe('TIFF', () => {
  test.each(['delicate-lzw.tif', 'delicate-zip.tif'])('%s keeps the colours under low alpha', async (name) => {
    expect(await pixelsOf(name, fixture(name))).toEqual(DELICATE)
  })

  test('16-bit grey keeps its top bits', async () => {
    expect(await pixelsOf('a.tif', fixture('grey-16.tif'))).toEqual([18, 18, 18, 255, 255, 255, 255, 255])
  })

  test('CMYK is refused with the remedy', async () => {
    await expect(pixelsOf('a.tif', fixture('cmyk.tif'))).rejects.toThrow('a.tif: this kind of TIFF is not read; save')
  })
})

describe('TGA', () => {
  test.each([
    ['from the top', tga(2, 32, 40, BGRA), DELICATE],
    ['from the bottom', tga(2, 32, 8, [...BGRA.slice(8), ...BGRA.slice(0, 8)]), DELICATE],
    ['with a palette', tga(1, 8, 40, [0, 1, 2, 3], BGRA), DELICATE],
    ['run-length coded', tga(10, 24, 0, [0x82, 7, 7, 7, 0, 9, 9, 9]), opaque(7, 9, 7, 7)],
    ['grey', tga(3, 8, 32, [1, 2, 3, 4]), opaque(1, 2, 3, 4)],
    ['with a fourth byte that is not alpha', tga(10, 32, 32, [0x83, 5, 5, 5, 0]), opaque(5, 5, 5, 5)],
    ['of 16 bits', tga(10, 16, 33, [0x82, 255, 255, 0, 0, 0x7c]), [...opaque(255, 255, 255), 255, 0, 0, 0]],
  ])('%s', async (_, bytes, expected) => {
    expect(await pixelsOf('a.tga', bytes)).toEqual(expected)
  })
})

/** A flat RGB document of one pixel. */
function flatPsd(depth: number, mode: number, channels: number[]) {
  const header = [0, 1, ...Array(6).fill(0), 0, 3, ...bigEndian(1, 4), ...bigEndian(1, 4), 0, depth, 0, mode]
  const pixels = channels.flatMap((value) => bigEndian(value, depth / 8))
  return Buffer.from([...Buffer.from('8BPS'), ...header, ...Array(14).fill(0), ...pixels])
}
function layeredPsd(hasRealMergedData: boolean) {
  const imageData = { width: 2, height: 1, data: Uint8ClampedArray.of(200, 100, 50, 51, 1, 2, 3, 255) }
  const versionInfo = { hasRealMergedData, writerName: '', readerName: '', fileVersion: 1 }
  return writePsdBuffer({ width: 2, height: 1, imageData, children: [{ imageData }], imageResources: { versionInfo } })
}

describe('other formats', () => {
  test('a PSD gives its composite without the white matte', async () => {
    expect(await pixelsOf('a.psd', layeredPsd(true))).toEqual([200, 100, 50, 51, 1, 2, 3, 255])
    expect(await pixelsOf('a.psd', flatPsd(16, 3, [0xffff, 0x8080, 0x0101]))).toEqual([255, 128, 1, 255])
  })

  test('lossless WebP is exact', async () => {
    expect(await pixelsOf('a.webp', fixture('lossless.webp'))).toEqual(DELICATE)
  })

  test('a JPEG is read as stored, whatever its EXIF orientation', async () => {
    const jpeg = fixture('halves.jpg')
    const turned = Buffer.from('ffe100224578696600004d4d002a00000008000101120003000000010006000000000000', 'hex')
    const expected = opaque(...Array(64).fill(200), ...Array(64).fill(40))
    expect(await pixelsOf('a.jpg', jpeg)).toEqual(expected)
    expect(await pixelsOf('a.jpg', Buffer.concat([jpeg.subarray(0, 2), turned, jpeg.subarray(2)]))).toEqual(expected)
  })

  test.each(['a.jpg', 'a.tga', 'a.json', 'a'])('a PNG named %s is a PNG', async (name) => {
    expect(await open({ [name]: PAGE_PNG })).toMatchObject({ format: 'png', atlas: { pages: [{ image: PAGE }] } })
  })
})

describe('bad images', () => {
  test.each([
    ['a.png', PAGE_PNG],
    ['a.webp', fixture('lossless.webp')],
    ['a.jpg', fixture('halves.jpg')],
    ['a.tga', tga(2, 32, 40, BGRA)],
    ['rle.tga', tga(10, 24, 0, [0x82, 7, 7, 7, 0, 9, 9, 9])],
    ['a.psd', layeredPsd(true)],
    ['raw.psd', flatPsd(8, 3, [1, 2, 3])],
  ])('%s cut at any byte is refused quietly, or has lost no pixel', async (name, bytes) => {
    const noise = (['error', 'warn', 'log'] as const).map((method) => vi.spyOn(console, method))
    const whole = await pixelsOf(name, bytes)
    const allowed = [whole, `${name}: the ${/(\w+)$/.exec(name)![1].replace('jpg', 'jpeg')} data is cut off or damaged`]
    for (let length = 12; length < bytes.length; length++) {
      const outcome = await pixelsOf(name, bytes.subarray(0, length)).catch((error: Error) =>
        error.message.toLowerCase(),
      )
      expect(allowed, `${length} bytes`).toContainEqual(outcome)
    }
    for (const spy of noise) expect(spy).not.toHaveBeenCalled()
  })

  test.each([
    ['a.png', '', 'the file is empty'],
    ['a.png', '<html>Not found</html>', 'the content is not a PNG, WebP, JPEG, TGA, TIFF, PSD or KTX2 image'],
    [
      'a.tga',
      'This is a letter, though a long one.',
      'the content is not a PNG, WebP, JPEG, TGA, TIFF, PSD or KTX2 image',
    ],
    [
      'a.png',
      'version https://git-lfs.github.com/spec/v1',
      'this is a Git LFS pointer, not the file itself; run git lfs pull',
    ],
    ['a.png', pngHeader(8193, 1), 'the image is 8193×1; the limit is 8192 a side'],
    ['a.png', pngHeader(0, 1), 'the PNG data is cut off or damaged'],
    ['a.png', PAGE_PNG.map((byte, i) => (i === 60 ? ~byte : byte)), 'the PNG data is cut off or damaged'],
    ['a.jpg', fixture('cmyk.jpg'), 'this JPEG is in CMYK; save it in RGB'],
    [
      'a.webp',
      `RIFF\0\0\0\0WEBPVP8X\n\0\0\0\x02${'\0'.repeat(9)}`,
      'this WebP is animated; export its frames as images or as an atlas',
    ],
    ['a.psd', layeredPsd(false), 'this PSD was saved without its composite; save it with Maximize Compatibility on'],
    ['a.psd', flatPsd(8, 9, [1, 2, 3]), 'this PSD is in Lab mode; save it as RGB with 8 or 16 bits a channel'],
  ])('%s is refused with its cause (%#)', async (name, bytes, cause) => {
    await expect(open({ [name]: bytes })).rejects.toMatchObject(refusal(`${name}: ${cause}`))
  })
})
