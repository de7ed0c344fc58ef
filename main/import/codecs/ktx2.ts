/** Binomial's Basis Universal transcoder, in the build that three.js ships. */
import script from 'three/examples/jsm/libs/basis/basis_transcoder.js?raw'
import wasm from 'three/examples/jsm/libs/basis/basis_transcoder.wasm?url&inline'
import { compileFunction } from 'node:vm'
import { InputError } from '../../../core/base/errors.ts'
import type { Size } from '../../../core/base/image.ts'
import type { Pixels } from '../image.ts'
import { inlinedBytes } from './wasm.ts'

interface Ktx2File {
  isValid(): boolean
  startTranscoding(): boolean
  /** After `into`: level, layer, face, format, whether to take alpha for colour, and two channels to pick. */
  transcodeImage(into: Uint8Array, ...options: number[]): boolean
  close(): void
  delete(): void
}

interface Basis {
  initializeBasis(): void
  KTX2File: new (bytes: Uint8Array) => Ktx2File
}

const RGBA32 = 13
const VK_FORMAT_OFFSET = 12
/** The offset of the largest mip level's 64-bit uncompressed length. */
const UNPACKED_BYTES_OFFSET = 96
const BLOCK_TEXELS = 4
/** One 16-byte block for each of a cube map's six faces. */
const MAX_BYTES_PER_BLOCK = 6 * 16

// It is a plain script in a package of modules, so it cannot be imported. Without `process` it looks for no files.
const create = compileFunction(`${script}\nreturn BASIS`, ['process'])() as (options: object) => Promise<Basis>
const ready = create({ wasmBinary: inlinedBytes(wasm), print() {}, printErr() {} }).then((basis) => {
  basis.initializeBasis()
  return basis
})

/** Decodes only the largest mip level. */
export async function decode(bytes: Buffer, { width, height }: Size): Promise<Pixels> {
  if (bytes.readUInt32LE(VK_FORMAT_OFFSET) !== 0) {
    throw new InputError('this KTX2 is not Basis Universal; encode it as ETC1S or UASTC')
  }
  const blocks = Math.ceil(width / BLOCK_TEXELS) * Math.ceil(height / BLOCK_TEXELS)
  if (bytes.readBigUInt64LE(UNPACKED_BYTES_OFFSET) > blocks * MAX_BYTES_PER_BLOCK) {
    throw new InputError('this KTX2 unpacks to far more than one image of its size; export a single image')
  }
  // The transcoder calls the constructor of its argument, and Buffer's prints a deprecation warning.
  const file = new (await ready).KTX2File(new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length))
  try {
    if (!file.isValid() || !file.startTranscoding()) throw new Error('Not a valid KTX2 file')
    const data = new Uint8Array(width * height * 4)
    if (!file.transcodeImage(data, 0, 0, 0, RGBA32, 0, -1, -1)) throw new Error('Transcoding failed')
    return { width, height, data }
  } finally {
    file.close()
    file.delete()
  }
}
