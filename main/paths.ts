import { relative, resolve, sep } from 'node:path'
import type { AssetRef } from '../core/preset/asset.ts'
import type { Preset } from '../core/preset/preset.ts'

/** Relative, with forward slashes, so that it means the same on a colleague's machine. */
export function portablePath(folder: string, path: string): string {
  return relative(folder, path).split(sep).join('/') || '.'
}

/** The preset with its art named from another folder. */
export function rebased(preset: Preset, from: string, to: string): Preset {
  const move = (ref: AssetRef): AssetRef => ({ ...ref, path: portablePath(to, resolve(from, ref.path)) })
  const { inputs, dependencies, backdrop } = preset
  return {
    ...preset,
    inputs: inputs.map(move),
    dependencies: dependencies.map(move),
    backdrop: backdrop && move(backdrop),
  }
}
