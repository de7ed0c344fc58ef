/** Binomial's Basis Universal transcoder, in the build that three.js ships. */
import script from 'three/examples/jsm/libs/basis/basis_transcoder.js?raw'
import wasm from 'three/examples/jsm/libs/basis/basis_transcoder.wasm?url&inline'
import { compileFunction } from 'node:vm'
import { InputError } from '../../../core/errors.ts'
import type { Pixels } from '../image.ts'
import { inlinedBytes } from './wasm.ts'

interface Ktx2File {
  isValid(): boolean
  getWidth(): number
  getHeight(): number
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

// It is a plain script in a package of modules, so it cannot be imported. Without `process` it looks for no files.
const create = compileFunction(`${script}\nreturn BASIS`, ['process'])() as (options: object) => Promise<Basis>
const ready = create({ wasmBinary: inlinedBytes(wasm), print() {}, printErr() {} }).then((basis) => {
  basis.initializeBasis()
  return basis
})

/** The largest level. */
export async function decode(bytes: Buffer): Promise<Pixels> {
  if (bytes.readUInt32LE(VK_FORMAT_OFFSET) !== 0) {
    throw new InputError('this KTX2 is not Basis Universal; encode it as ETC1S or UASTC')
  }
  // It calls the constructor of what it is given, and Buffer's prints a warning.
  const file = new (await ready).KTX2File(new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length))
  try {
    if (!file.isValid() || !file.startTranscoding()) throw new Error('Not a valid KTX2 file')
    const [width, height] = [file.getWidth(), file.getHeight()]
    const data = new Uint8Array(width * height * 4)
    if (!file.transcodeImage(data, 0, 0, 0, RGBA32, 0, -1, -1)) throw new Error('Transcoding failed')
    return { width, height, data }
  } finally {
    file.close()
    file.delete()
  }
}
