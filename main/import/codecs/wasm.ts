/** Codecs are inlined as data URLs, because the packaged app has no node_modules to read them from. */
export function inlinedBytes(dataUrl: string): Buffer<ArrayBuffer> {
  return Buffer.from(dataUrl.slice(dataUrl.indexOf(',') + 1), 'base64')
}

export function compileInlined(dataUrl: string): WebAssembly.Module {
  return new WebAssembly.Module(inlinedBytes(dataUrl))
}

/** The codecs' types ask for an ArrayBuffer, but they copy from a byte array just as well, which saves a copy. */
export function asCodecInput(bytes: Uint8Array): ArrayBuffer {
  return bytes as unknown as ArrayBuffer
}
