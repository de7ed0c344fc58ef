import createAssimp from 'assimpjs'
import wasm from 'assimpjs/dist/assimpjs.wasm?url&inline'
import { inlinedBytes } from './wasm.ts'

/** Undefined if Assimp cannot read it. `beside` gives the other files that it asks for: it has no file system. */
export async function toGlb(
  name: string,
  bytes: Uint8Array,
  beside: (name: string) => Uint8Array | undefined,
): Promise<Buffer | undefined> {
  // An instance for each file, since one that has failed cannot be used again.
  const assimp = await createAssimp({ wasmBinary: inlinedBytes(wasm), print() {}, printErr() {} })
  const exists = (other: string): boolean => beside(other) !== undefined
  const result = assimp.ConvertFile(name, 'glb2', bytes, exists, (other) => beside(other) ?? new Uint8Array())
  return result.IsSuccess() && result.FileCount() > 0 ? Buffer.from(result.GetFile(0).GetContent()) : undefined
}
