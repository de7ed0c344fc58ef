import { relative, resolve, sep } from 'node:path'
import { withPaths } from '../core/preset/file.ts'
import type { Preset } from '../core/preset/preset.ts'

/** Relative, with forward slashes, so that it means the same on a colleague's machine. */
export function portablePath(folder: string, path: string): string {
  return relative(folder, path).split(sep).join('/') || '.'
}

export function isInside(folder: string, path: string): boolean {
  return path.startsWith(folder.endsWith(sep) ? folder : folder + sep)
}

/** The preset with its art named from another folder. */
export function rebased(preset: Preset, from: string, to: string): Preset {
  return withPaths(preset, (path) => portablePath(to, resolve(from, path)))
}
