declare module '*?raw' {
  const text: string
  export default text
}

declare module '*.wasm?url&inline' {
  const dataUrl: string
  export default dataUrl
}

// The package's `main` is a UMD file that Node reads as an empty module.
declare module 'maxrects-packer/dist/maxrects-packer.mjs' {
  export * from 'maxrects-packer/dist/index.d.ts'
}
