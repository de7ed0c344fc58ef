import wasm from '@jsquash/jpeg/codec/dec/mozjpeg_dec.wasm?url&inline'
import decodeJpeg, { init } from '@jsquash/jpeg/decode.js'
import { InputError } from '../../../core/base/errors.ts'
import { asCodecInput, compileInlined } from './wasm.ts'

const compiled = compileInlined(wasm)
const start = init as (module: WebAssembly.Module, options: { printErr: (line: string) => void }) => Promise<void>

/** The EXIF orientation is not applied: descriptors address the pixels as they are stored. */
export async function decode(bytes: Buffer): Promise<ImageData> {
  const complaints: string[] = []
  // libjpeg exits on an error, so each image gets a new instance. The decoder waits for it, so no await is needed.
  void start(compiled, { printErr: (line) => complaints.push(line) })
  const image = await decodeJpeg(asCodecInput(bytes)).catch(() => undefined)
  if (complaints.some((line) => line.includes('color conversion'))) {
    throw new InputError('this JPEG is in CMYK; save it in RGB')
  }
  // For missing or corrupt data libjpeg only warns, and paints the rest grey.
  if (!image || complaints.length > 0) throw new Error(complaints.join('\n'))
  return image
}
