import { encode } from 'fast-png'
import type { OutputFile } from './output-file.ts'

/** A canvas would premultiply, and so lose the colour under a mask or a soft edge. */
export function fileBytes({ content }: OutputFile): string | Uint8Array {
  return typeof content === 'string' || content instanceof Uint8Array ? content : encode(content)
}
