/** Finds the files that a descriptor names. URLs, shares and absolute paths are never followed. */
import { readdir } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { InputError } from '../../core/errors.ts'
import type { Finding } from '../../core/finding.ts'
import { IMAGE_EXTENSIONS } from '../../core/formats/extensions.ts'
import { baseName, stemOf } from '../../core/formats/names.ts'
import type { SheetPage } from '../../core/formats/sheet.ts'
import { byName, kindOf } from './files.ts'
import { leavesBundle } from './mounts.ts'

const GODOT_ROOT = 'res://'

export function isRelative(named: string): boolean {
  return !/^([/\\]|[a-z][\w+.-]*:)/i.test(named)
}

/** Where the descriptor says, or else by its base name beside the descriptor, as when files were copied together. */
export async function locate(descriptorPath: string, named: string): Promise<string | undefined> {
  const folder = dirname(descriptorPath)
  const path = named.replaceAll('\\', '/')
  let tries: [string, string][] = isRelative(path) ? [[folder, path]] : []
  if (path.startsWith(GODOT_ROOT)) {
    tries = (await godotRoots(folder)).map((root) => [root, path.slice(GODOT_ROOT.length)])
  }
  for (const [root, relative] of [...tries, [folder, baseName(path)]]) {
    const found = await spelledAnyWay(root, relative)
    if (found && !leavesBundle(descriptorPath, found)) return found
  }
  return undefined
}

/** The image of each page. One that is missing gives way to an image with the descriptor's own name. */
export async function locatePages(
  descriptorPath: string,
  pages: SheetPage[],
): Promise<{ paths: string[]; findings: Finding[] }> {
  const subject = basename(descriptorPath)
  const findings: Finding[] = []
  const found: (string | undefined)[] = []
  for (const { file } of pages) found.push(file ? await locate(descriptorPath, file) : undefined)
  const paths: string[] = []
  for (const [index, { file }] of pages.entries()) {
    const path = found[index] ?? (await namesakeImage(descriptorPath))
    if (!path || (!found[index] && [...found, ...paths].includes(path))) {
      throw new InputError(`${subject}: ${whyMissing(file, stemOf(subject))}`)
    }
    if (file && !found[index]) {
      findings.push({
        code: 'page-substituted',
        severity: 'info',
        subject,
        message: `${subject} names ${baseName(file)}, which is not there, so ${basename(path)} was used.`,
        fix: { text: `Name ${basename(path)} in ${subject}, or the engine may not find it.` },
      })
    }
    paths.push(path)
  }
  return { paths, findings }
}

function whyMissing(file: string | undefined, stem: string): string {
  if (!file) return `it names no image, and there is no ${stem}.png beside it`
  const isElsewhere = !file.startsWith(GODOT_ROOT) && !isRelative(file)
  return isElsewhere
    ? `its image is named by a URL or an absolute path, which is not followed; put ${baseName(file)} beside it`
    : `its image ${file} is missing`
}

async function namesakeImage(descriptorPath: string): Promise<string | undefined> {
  for (const extension of IMAGE_EXTENSIONS) {
    const found = await spelledAnyWay(dirname(descriptorPath), `${stemOf(descriptorPath)}.${extension}`)
    if (found) return found
  }
  return undefined
}

/** The folder that holds project.godot. Art copied out of its project has none, so then any folder above may do. */
export async function godotRoots(start: string): Promise<string[]> {
  const above: string[] = []
  for (let folder = start; folder !== above.at(-1); folder = dirname(folder)) {
    if (await kindOf(join(folder, 'project.godot'))) return [folder]
    above.push(folder)
  }
  return above
}

/** Descriptors from Windows and macOS rely on case, and on how accents are composed, not mattering. */
async function spelledAnyWay(root: string, relative: string): Promise<string | undefined> {
  const folded = (name: string): string => name.normalize().toLowerCase()
  let path = root
  for (const part of relative.split('/')) {
    const names = (await kindOf(join(path, part))) ? [part] : await readdir(path).catch(() => [])
    const [match] = names.filter((name) => folded(name) === folded(part)).sort(byName)
    if (match === undefined) return undefined
    path = join(path, match)
  }
  return (await kindOf(path)) === 'file' ? path : undefined
}
