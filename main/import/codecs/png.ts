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
