import type { Image } from './image.ts'

/** A file that a feature makes. An image is written as a lossless PNG, with straight alpha. */
export interface OutputFile {
  /** Relative to the folder that is written, with forward slashes. */
  name: string
  content: string | Uint8Array | Image
}

/** Marks the output files that are presets. */
export const PRESET_SUFFIX = '.preset.json'

export function jsonFile(name: string, value: unknown): OutputFile {
  return { name, content: `${JSON.stringify(value, null, 2)}\n` }
}
