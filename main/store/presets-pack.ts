/** Gathers a preset's files into a bundle. */
import { stat } from 'node:fs/promises'
import { basename, dirname } from 'node:path'
import { InputError, within } from '../../core/base/errors.ts'
import { extensionOf } from '../../core/base/names.ts'
import { checkBundleSize, MAX_BUNDLE_BYTES, writeBundle } from '../../core/features/share/bundle.ts'
import { isSettingsFile } from '../../core/preset/asset.ts'
import { refsOf, withPaths } from '../../core/preset/file.ts'
import type { Preset } from '../../core/preset/preset.ts'
import { hashed, kindOf, readInput } from '../import/files.ts'
import { isLevel } from '../import/inputs.ts'
import { projectOf } from '../import/level/find-project.ts'
import { settingsExcerpts } from '../import/level/settings-excerpts.ts'
import { godotRoots } from '../import/locate.ts'
import { bundledArtOf, withMounts } from '../import/mounts.ts'
import { isInside, portablePath } from '../paths.ts'

/**
 * The deepest folder that holds all the paths. Relative references then still work, and no folder above is revealed.
 */
async function commonFolder(paths: string[]): Promise<string> {
  const resource = paths.find((path) => extensionOf(path) === 'tres')
  const projects = resource === undefined ? [] : await godotRoots(dirname(resource))
  // An engine's files find each other from the top of their project.
  const root = isLevel(paths[0]) ? (await projectOf(paths[0])).root : undefined
  const top = root ?? (projects.length === 1 ? projects[0] : dirname(paths[0]))
  // Art from a bundle keeps its place in the new one.
  let folder = bundledArtOf(paths[0]) ?? top
  for (const path of paths) {
    while (!isInside(folder, path)) {
      if (folder === dirname(folder)) throw new InputError(`${basename(path)}: it is on another drive than the rest`)
      folder = dirname(folder)
    }
  }
  return folder
}

/** `preset` is as it was opened, with hashes, and with paths relative to `folder`. */
export function packPreset(preset: Preset, folder: string): Promise<Uint8Array> {
  return withMounts(async (mounts) => {
    const mounted = await mounts.mount(preset, folder)
    const backdrop = mounted.backdrop && (await kindOf(mounted.backdrop.path)) ? mounted.backdrop : undefined
    // Engine settings files are left out: the tiers are in the preset, and the files reveal more than shadow settings.
    const dependencies = mounted.dependencies.filter(
      (ref) => ref.path !== mounted.backdrop?.path && !isSettingsFile(ref),
    )
    const packed = { ...mounted, backdrop, dependencies: mounted.inputs.length > 0 ? dependencies : [] }
    const art = [...packed.inputs, ...packed.dependencies].map(({ path }) => path)
    const root = art.length > 0 ? await commonFolder(art) : ''
    const nameOf = (path: string): string =>
      path === backdrop?.path && !art.includes(path) ? `backdrop/${basename(path)}` : `art/${portablePath(root, path)}`
    const files = new Map<string, Uint8Array>()
    let total = 0
    for (const { path, sha256 } of refsOf(packed)) {
      const stats = await stat(path).catch(() => undefined)
      // The files of a folder are among the dependencies.
      if (stats?.isDirectory()) continue
      within('the art', () => checkBundleSize((total += stats?.size ?? 0), files.size + 1))
      const file = await readInput(path, MAX_BUNDLE_BYTES)
      if (sha256 !== undefined && hashed(file).sha256 !== sha256) {
        throw new InputError(`${file.name}: it has changed since these settings were made; open it again first`)
      }
      files.set(nameOf(path), file.bytes)
    }
    const level = art.find(isLevel)
    const excerpts = level === undefined ? [] : await settingsExcerpts(level)
    for (const [path, text] of excerpts) files.set(nameOf(path), Buffer.from(text))
    return writeBundle(withPaths(packed, nameOf), files)
  })
}
