declare module '*?raw' {
  const text: string
  export default text
}

declare module '*.css?inline' {
  const text: string
  export default text
}

declare module '*.wasm?url&inline' {
  const dataUrl: string
  export default dataUrl
}
