import type { Preset } from './preset.ts'

/** One of the user's own presets. */
export interface LibraryEntry {
  id: string
  name: string
  /** Null if its file cannot be read, and `damage` then says why. */
  preset: Preset | null
  damage?: string
}

/** A file name, without extension, that is valid on every operating system whatever was typed. */
export function fileStemOf(name: string | undefined): string {
  const stem = /^.{0,50}/u.exec((name ?? '').replace(/[^\p{L}\p{M}\p{N}]+/gu, '-'))![0]
  const trimmed = stem.replace(/^-|-$/g, '').toLowerCase()
  return /^(con|prn|aux|nul|com\d|lpt\d|)$/.test(trimmed) ? `preset${trimmed && '-'}${trimmed}` : trimmed
}
