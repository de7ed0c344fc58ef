declare module 'draco3dgltf/draco_decoder_gltf_nodejs.js' {
  export default function createDecoder(options: { wasmBinary: Uint8Array }): Promise<unknown>
}

declare module 'assimpjs' {
  interface Result {
    IsSuccess(): boolean
    FileCount(): number
    GetFile(index: number): { GetContent(): Uint8Array }
  }

  interface Assimp {
    ConvertFile(
      name: string,
      format: 'glb2',
      bytes: Uint8Array,
      exists: (name: string) => boolean,
      read: (name: string) => Uint8Array,
    ): Result
  }

  export default function createAssimp(options: object): Promise<Assimp>
}
