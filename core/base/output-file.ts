import type { Image } from './image.ts'

/** A file that a feature makes. An image becomes a PNG of exactly its bytes. */
export interface OutputFile {
  /** Relative to the folder that is written, with forward slashes. */
  name: string
  content: string | Uint8Array | Image
}

/** How the name of a preset among such files ends. */
export const PRESET_SUFFIX = '.preset.json'

export function jsonFile(name: string, value: unknown): OutputFile {
  return { name, content: `${JSON.stringify(value, null, 2)}\n` }
}
