/**
 * A file in a bundle is named as if the bundle were a folder: `level.shadowbench/art/hero.png`. So a preset or a run
 * made from a bundle opens for as long as the bundle is there, and nothing stays unpacked.
 */
import { rm } from 'node:fs/promises'
import { basename, dirname, join, resolve } from 'node:path'
import { BUNDLE_EXTENSION, bundleFiles, MAX_BUNDLE_BYTES } from '../../core/features/share/bundle.ts'
import { refsOf, withPaths } from '../../core/preset/file.ts'
import type { Preset } from '../../core/preset/preset.ts'
import { scratchFolder, writeScratch } from '../disk/scratch.ts'
import { isInside } from '../paths.ts'
import { withErrorContext, kindOf, readInput } from './files.ts'

const unpackedFolders = new Set<string>()

/** Whether a reference from a file in a bundle points outside that bundle, which is not allowed. */
export function leavesBundle(referrer: string, named: string): boolean {
  return [...unpackedFolders].some((folder) => isInside(folder, referrer) && !isInside(folder, named))
}

/** The folder that holds all the art of the unpacked bundle that a file is in. */
export function bundledArtOf(path: string): string | undefined {
  const folder = [...unpackedFolders].find((each) => isInside(each, path))
  return folder && join(folder, 'art')
}

/** The bundle that a path leads into. */
export async function bundleOf(path: string): Promise<string | undefined> {
  for (let above = dirname(path); above !== dirname(above); above = dirname(above)) {
    if (above.toLowerCase().endsWith(`.${BUNDLE_EXTENSION}`) && (await kindOf(above)) === 'file') return above
  }
  return undefined
}

export class Mounts {
  /** Bundles, and the scratch folders that they are unpacked in. */
  private readonly folders = new Map<string, string>()

  /** The preset with absolute paths that can be read. */
  async mount(preset: Preset, folder: string): Promise<Preset> {
    for (const { path } of refsOf(preset)) {
      const bundle = await bundleOf(resolve(folder, path))
      if (bundle !== undefined && !this.folders.has(bundle)) await this.unpack(bundle)
    }
    return withPaths(preset, (path) => moved(resolve(folder, path), [...this.folders]))
  }

  /** Turns a path in a scratch folder back into the path through its bundle, which stays valid after `close`. */
  unmountedPath(path: string): string {
    return moved(
      path,
      [...this.folders].map(([bundle, folder]) => [folder, bundle]),
    )
  }

  async close(): Promise<void> {
    for (const folder of this.folders.values()) {
      await rm(folder, { recursive: true, force: true })
      unpackedFolders.delete(folder)
    }
  }

  private async unpack(bundle: string): Promise<void> {
    const { bytes } = await readInput(bundle, MAX_BUNDLE_BYTES)
    await withErrorContext(basename(bundle), 'its files could not be unpacked', async () => {
      const files = bundleFiles(bytes)
      const folder = scratchFolder()
      this.folders.set(bundle, folder)
      unpackedFolders.add(folder)
      for (const [name, content] of files) await writeScratch(join(folder, name), content)
    })
  }
}

function moved(path: string, moves: string[][]): string {
  const move = moves.find(([from]) => isInside(from, path))
  return move ? move[1] + path.slice(move[0].length) : path
}

export async function withMounts<Value>(work: (mounts: Mounts) => Promise<Value>): Promise<Value> {
  const mounts = new Mounts()
  try {
    return await work(mounts)
  } finally {
    await mounts.close()
  }
}
