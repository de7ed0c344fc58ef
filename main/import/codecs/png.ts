/**
 * Decodes any kind of PNG to 8-bit RGBA in one call, where fast-png leaves palettes, grey and 16 bits to its caller.
 * fast-png still does the encoding, since the core needs that to be synchronous.
 */
import wasm from '@jsquash/png/codec/pkg/squoosh_png_bg.wasm?url&inline'
import { decode as decodePng, init } from '@jsquash/png/decode.js'
import { InputError } from '../../../core/base/errors.ts'
import { asCodecInput, compileInlined } from './wasm.ts'

const ready = init(compileInlined(wasm))

export async function decode(bytes: Buffer): Promise<ImageData> {
  if (bytes.toString('latin1', 12, 16) === 'CgBI') {
    throw new InputError('this PNG was rewritten by Xcode for iOS; open the original')
  }
  await ready
  return decodePng(asCodecInput(bytes))
}
