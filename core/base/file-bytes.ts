import { encode } from 'fast-png'
import { strToU8, zipSync } from 'fflate'
import type { OutputFile } from './output-file.ts'

/** Encodes images without a canvas, which would premultiply alpha and so lose the colour of transparent texels. */
export function fileBytes({ content }: OutputFile): string | Uint8Array {
  return typeof content === 'string' || content instanceof Uint8Array ? content : encode(content)
}

export function zipOf(files: OutputFile[]): Uint8Array<ArrayBuffer> {
  const entries = files.map((file) => {
    const bytes = fileBytes(file)
    return [file.name, typeof bytes === 'string' ? strToU8(bytes) : bytes] as const
  })
  // Nearly all the bytes are PNGs, which are compressed already.
  return zipSync(Object.fromEntries(entries), { level: 0 }) as Uint8Array<ArrayBuffer>
}
