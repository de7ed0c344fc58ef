import createDecoder from 'draco3dgltf/draco_decoder_gltf_nodejs.js'
import wasm from 'draco3dgltf/draco_decoder_gltf.wasm?url&inline'
import { inlinedBytes } from './wasm.ts'

export function dracoDecoder(): Promise<unknown> {
  return createDecoder({ wasmBinary: inlinedBytes(wasm) })
}
