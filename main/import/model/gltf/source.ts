/** A glTF file's JSON and binary chunk, and the bytes that its URIs stand for. */
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import type { GLTF } from '@gltf-transform/core'
import { unescape } from 'node:querystring'
import { InputError } from '../../../../core/base/errors.ts'
import { parseJson } from '../../../../core/base/json.ts'
import { inlinedBytes } from '../../codecs/wasm.ts'
import { checkBytes } from '../../files.ts'
import { MAX_JSON_VALUES, MAX_TEXT_BYTES } from '../limits.ts'
import type { ModelFiles } from '../model-files.ts'

export interface ModelSource {
  json: GLTF.IGLTF
  /** What a buffer without a URI holds. */
  binary?: Buffer
}

const GLB_HEADER_BYTES = 12
const CHUNK_HEADER_BYTES = 8

function gltfJson(bytes: Buffer): GLTF.IGLTF {
  checkBytes(bytes.length, MAX_TEXT_BYTES)
  const text = legacyHookDecode(bytes)
  if (!text.trimStart().startsWith('{')) throw new InputError('this is neither GLB nor glTF')
  const json = parseJson(text, MAX_JSON_VALUES) as Partial<GLTF.IGLTF>
  const version = json.asset?.version
  if (version === undefined) throw new InputError('this is not glTF: it has no asset version')
  if (!/^2(\.|$)/.test(version)) throw new InputError(`this is glTF ${version}; export it as glTF 2.0`)
  return json as GLTF.IGLTF
}

/** Splits a GLB here, because glTF-Transform's reader accepts a truncated one and reads past its end. */
export function openGltf(bytes: Buffer): ModelSource {
  if (bytes.toString('latin1', 0, 4) !== 'glTF') return { json: gltfJson(bytes) }
  const cutOff = new InputError(`the file is cut off after ${bytes.length} bytes`)
  if (bytes.length < GLB_HEADER_BYTES) throw cutOff
  if (bytes.readUInt32LE(4) !== 2) throw new InputError(`this is glTF ${bytes.readUInt32LE(4)}; export it as glTF 2.0`)
  const chunks = new Map<string, Buffer>()
  for (let at = GLB_HEADER_BYTES; at < bytes.readUInt32LE(8);) {
    const start = at + CHUNK_HEADER_BYTES
    if (start > bytes.length || start + bytes.readUInt32LE(at) > bytes.length) throw cutOff
    const chunk = bytes.subarray(start, start + bytes.readUInt32LE(at))
    chunks.set(bytes.toString('latin1', at + 4, start), chunk)
    at = start + chunk.length
    if (chunks.has('BIN\0') || chunk.length === 0) break
  }
  if (!chunks.has('JSON')) throw new InputError('the file has no JSON chunk')
  return { json: gltfJson(chunks.get('JSON')!), binary: chunks.get('BIN\0') }
}

export function isEmbedded(uri: string): boolean {
  return /^data:/i.test(uri)
}

/** A URI should be percent-encoded, but many exporters write the bare name. */
export function spellingsOf(uri: string): string[] {
  return [...new Set([unescape(uri), uri])]
}

export async function readUri(uri: string, resources: ModelFiles): Promise<Buffer> {
  return isEmbedded(uri) ? inlinedBytes(uri) : (await resources.read(spellingsOf(uri))).bytes
}
