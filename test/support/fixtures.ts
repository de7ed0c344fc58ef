/** Art built in code, whose right pixels are known without any reader. */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { crc32, deflateSync } from 'node:zlib'
import { onTestFinished } from 'vitest'
import { blankImage, type Image } from '../../core/base/image.ts'

export type Files = Record<string, string | Uint8Array>

/** Writes files into a folder that is removed after the test, and returns a function that gives paths within it. */
export function folderWith(files: Files): (name?: string) => string {
  const root = mkdtempSync(join(tmpdir(), 'shadowbench-'))
  onTestFinished(() => rmSync(root, { recursive: true }))
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true })
    writeFileSync(join(root, name), content)
  }
  return (name = '') => join(root, name)
}

/** An image with one letter a texel. A dot is empty, and each letter has its own colour. */
export function picture(...rows: string[]): Image {
  const image = blankImage({ width: rows[0].length, height: rows.length })
  rows
    .join('')
    .split('')
    .forEach((letter, i) => letter !== '.' && image.data.set([letter.charCodeAt(0), 20, 200, 255], i * 4))
  return image
}

export function pngOf({ width, height, data }: Image): Buffer {
  return encodePng({ width, height, colorType: 6, depth: 8, samples: (i) => [...data.subarray(i * 4, i * 4 + 4)] })
}

export interface PngRecipe {
  width: number
  height: number
  colorType: number
  depth: number
  interlaced?: boolean
  /** The stored values of the pixel with this index. */
  samples: (index: number) => number[]
  /** Chunks to put before the pixels, by name. */
  chunks?: Record<string, number[]>
}

/** Each pass's first column and row, and its steps across and down. */
const ADAM7 = ['0088', '4088', '0448', '2044', '0224', '1022', '0112'].map((pass) => pass.split('').map(Number))

/** Writes any kind of PNG, which no library encoder does. */
export function encodePng({ width, height, colorType, depth, interlaced, samples, chunks }: PngRecipe): Buffer {
  const bytes: number[] = []
  for (const [left, top, stepX, stepY] of interlaced ? ADAM7 : [[0, 0, 1, 1]]) {
    for (let y = top; y < height && left < width; y += stepY) {
      let bits = ''
      for (let x = left; x < width; x += stepX) {
        for (const sample of samples(y * width + x)) bits += sample.toString(2).padStart(depth, '0')
      }
      bytes.push(0, ...bits.match(/.{1,8}/g)!.map((byte) => parseInt(byte.padEnd(8, '0'), 2)))
    }
  }
  return Buffer.concat([
    pngHeader(width, height, [depth, colorType, 0, 0, interlaced ? 1 : 0]),
    ...Object.entries(chunks ?? {}).map(([name, body]) => pngChunk(name, body)),
    pngChunk('IDAT', deflateSync(Buffer.from(bytes))),
    pngChunk('IEND', []),
  ])
}

/** The start of a PNG, which is all that a check of its size may need. */
export function pngHeader(width: number, height: number, fields = [8, 6, 0, 0, 0]): Buffer {
  const header = pngChunk('IHDR', [...bigEndian(width, 4), ...bigEndian(height, 4), ...fields])
  return Buffer.concat([Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'), header])
}

function pngChunk(name: string, body: number[] | Buffer): Buffer {
  const content = Buffer.concat([Buffer.from(name), Buffer.from(body)])
  return Buffer.concat([Buffer.from(bigEndian(body.length, 4)), content, Buffer.from(bigEndian(crc32(content), 4))])
}

export function bigEndian(value: number, bytes: number): number[] {
  return Array.from({ length: bytes }, (_, i) => (value >>> (8 * (bytes - 1 - i))) & 255)
}
