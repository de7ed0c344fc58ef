import createManifold from 'manifold-3d'
import wasm from 'manifold-3d/manifold.wasm?url&inline'
import { inlinedBytes } from './wasm.ts'

// Its types leave out `wasmBinary`. Without `locateFile`, it would look for the file beside its own.
const options = { wasmBinary: inlinedBytes(wasm), locateFile: () => 'manifold.wasm' }

export const manifold = createManifold(options).then((library) => {
  library.setup()
  return library
})
