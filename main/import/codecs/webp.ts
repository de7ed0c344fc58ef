import wasm from '@jsquash/webp/codec/dec/webp_dec.wasm?url&inline'
import decodeWebp, { init } from '@jsquash/webp/decode.js'
import { InputError } from '../../../core/base/errors.ts'
import { asCodecInput, compileInlined } from './wasm.ts'

const ANIMATION_FLAG = 2

const ready = (init as (module: WebAssembly.Module) => Promise<void>)(compileInlined(wasm))

export async function decode(bytes: Buffer): Promise<ImageData> {
  if (bytes.toString('latin1', 12, 16) === 'VP8X' && bytes[20] & ANIMATION_FLAG) {
    throw new InputError('this WebP is animated; export its frames as images or as an atlas')
  }
  await ready
  return decodeWebp(asCodecInput(bytes))
}
