/**
 * Hides folder names in the paths of a shared report. Each name is replaced by a hash that is too short to reveal it,
 * and long enough to find the folder again among its siblings.
 */
import { createHash } from 'node:crypto'
import { existsSync, readdirSync } from 'node:fs'
import { homedir } from 'node:os'
import { join, resolve, sep } from 'node:path'
import { recentCache } from '../core/base/cache.ts'
import { extensionOf } from '../core/base/names.ts'
import { BUNDLE_EXTENSION } from '../core/features/share/bundle.ts'
import { withPaths } from '../core/preset/file.ts'
import type { Preset } from '../core/preset/preset.ts'
import { isInside } from './paths.ts'

const MASK = /^~[0-9a-f]{3}$/
/** No real path is deeper, and a crafted one must not make the search slow. */
const MAX_STEPS = 64

/** Windows and macOS take a name in any case, and with its accents composed either way. */
function maskOf(name: string): string {
  return `~${createHash('sha256').update(name.normalize().toLowerCase()).digest('hex').slice(0, 3)}`
}

/**
 * The preset's paths are relative to `folder`. Folders inside `project` keep their names, unless it holds the home
 * folder.
 */
export function withFoldersMasked(preset: Preset, folder: string, project?: string): Preset {
  const isOwn = (path: string): boolean =>
    project !== undefined && isInside(project, path) && !isInside(project, homedir() + sep)
  return withPaths(preset, (path) => {
    const steps = path.split('/')
    const bundle = steps.findIndex((step) => extensionOf(step) === BUNDLE_EXTENSION)
    const folders = bundle < 0 ? steps.length - 1 : bundle
    const isPlain = (step: string, i: number): boolean =>
      i >= folders || step === '..' || isOwn(resolve(folder, ...steps.slice(0, i + 1)))
    return steps.map((step, i) => (isPlain(step, i) ? step : maskOf(step))).join('/')
  })
}

function namesIn(folder: string): [mask: string, name: string][] {
  try {
    return readdirSync(folder).map((name) => [maskOf(name), name])
  } catch {
    // It is missing, a file, or closed to this user: in each case the art is not in it.
    return []
  }
}

/**
 * Resolves masked paths. Each is tried whole, and then with its leading folders dropped one by one, since art that is
 * sent with a report usually lands beside it.
 */
export function withFoldersFound(preset: Preset, folder: string): Preset {
  const listings = recentCache<[string, string][]>(256)
  const follow = (from: string, [step, ...rest]: string[]): string[] | undefined => {
    if (rest.length === 0 || extensionOf(step) === BUNDLE_EXTENSION)
      return existsSync(join(from, step)) ? [step, ...rest] : undefined
    const alike = MASK.test(step) ? listings(from, () => namesIn(from)).filter(([mask]) => mask === step) : []
    for (const name of new Set(
      [...alike.map(([, each]) => each), step].filter((each) => existsSync(join(from, each))),
    )) {
      const found = follow(join(from, name), rest)
      if (found) return [name, ...found]
    }
    return undefined
  }
  return withPaths(preset, (path) => {
    const steps = path.split('/')
    if (steps.length > MAX_STEPS || !steps.some((step) => MASK.test(step))) return path
    for (const start of steps.keys()) {
      const found = follow(folder, steps.slice(start))
      if (found) return found.join('/')
    }
    return path
  })
}
