import { createHash } from 'node:crypto'
import { readFile } from 'node:fs/promises'
import { basename, parse, resolve } from 'node:path'
import { decode } from 'fast-png'
import { InputError } from '../../core/errors.ts'
import type { Finding } from '../../core/finding.ts'
import type { Atlas } from '../../core/scene/atlas.ts'

export interface ImportedArt {
  atlas: Atlas
  findings: Finding[]
  kind: 'image' | 'atlas'
  format: string
  files: { path: string; sha256: string }[]
}

export async function importArt(paths: string[]): Promise<ImportedArt> {
  const path = resolve(paths[0])
  const bytes = await readFile(path)
  const { width, height, data, channels, depth } = decode(bytes)
  if (channels !== 4 || depth !== 8) throw new InputError(`${basename(path)}: only 8-bit RGBA is read`)
  const { name } = parse(path)
  const size = { width, height }
  const atlas: Atlas = {
    name,
    pages: [{ name: basename(path), image: { ...size, data: Uint8Array.from(data) }, premultiplied: false }],
    frames: [
      { name, page: 0, rect: { x: 0, y: 0, ...size }, rotation: 'none', sourceSize: size, trim: { x: 0, y: 0 } },
    ],
    animations: {},
    sources: [],
  }
  const sha256 = createHash('sha256').update(bytes).digest('hex')
  return { atlas, findings: [], kind: 'image', format: 'png', files: [{ path, sha256 }] }
}
