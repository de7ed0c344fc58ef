/**
 * Finds a Unity project's assets by GUID. Only the `.meta` file beside an asset gives its GUID, so a search opens
 * those of the wanted kinds alone, nearest folders first, and stops at the first match. It is synchronous, since for
 * thousands of small reads the thread pool costs more than the reading.
 */
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { oncePer } from '../../core/base/cache.ts'
import { addTo } from '../../core/base/lists.ts'
import { extensionOf } from '../../core/base/names.ts'
import { isInside } from '../paths.ts'
import { leavesBundle } from './mounts.ts'
import { headOf, unlessUnreadable } from './peek.ts'

/** Stands for a folder among extensions. */
export const FOLDER = '/'
/** Unity passes over these files and folders. */
const HIDDEN_FROM_UNITY = /^\.|~$/
/** A search is repeated with each of these, so that a huge asset pack is the last place where it looks. */
const EFFORTS = [300, 3000, 30_000, Infinity]

/** From the `.meta` file beside an asset. */
export function guidOf(assetPath: string): string | undefined {
  return /^[ \t]*guid:[ \t]*["']?([0-9a-f]{32})/im.exec(headOf(`${assetPath}.meta`))?.[1].toLowerCase()
}

interface Folder {
  folders: string[]
  /** Names, by extension. */
  files: Map<string, string[]>
  /** By extension, how many of its files have had their GUID read. */
  read: Map<string, number>
  /** The extensions of which no file is left in it or below it. */
  exhausted: Set<string>
}

/** The folders of the packages that the manifest names by a relative path. */
function localPackages(packages: string): string[] {
  const manifest = unlessUnreadable(() => readFileSync(join(packages, 'manifest.json'), 'utf8')) ?? ''
  return [...manifest.matchAll(/"file:(\.[^"]*)"/g)]
    .map(([, path]) => resolve(packages, path))
    .filter((folder) => !leavesBundle(packages, folder) && existsSync(join(folder, 'package.json')))
}

export class GuidIndex {
  private readonly paths = new Map<string, string>()
  private readonly linkTargets = new Set<string>()
  private readonly folderAt = oncePer((path: string) => this.list(path))
  private readonly byName = oncePer(
    (extension: string) =>
      new Map(this.filesIn(this.roots[0], extension).map((path) => [basename(path).toLowerCase(), path])),
  )

  /** `roots` are searched in this order. */
  constructor(private readonly roots: string[]) {}

  /** Assets, then embedded, local and cached packages. */
  static ofProject(root: string): GuidIndex {
    const packages = join(root, 'Packages')
    return new GuidIndex([
      join(root, 'Assets'),
      packages,
      ...localPackages(packages),
      join(root, 'Library/PackageCache'),
    ])
  }

  /** `extensions` are those that the asset may have. `referrer` is a file that it is likely to lie near. */
  find(guid: string, extensions: readonly string[], referrer?: string): string | undefined {
    if (this.paths.has(guid)) return this.paths.get(guid)
    const nearest: string[] = []
    const root = referrer && this.roots.find((each) => isInside(each, referrer))
    if (root) for (let at = dirname(referrer); at.length > root.length; at = dirname(at)) nearest.push(at)
    const starts = [...nearest, ...this.roots]
    for (const effort of EFFORTS) if (starts.some((folder) => this.search(folder, guid, extensions, effort))) break
    return this.paths.get(guid)
  }

  /** The files with these extensions in a folder and below it, where Unity would see them. It reads no `.meta` file. */
  filesIn(folder: string, ...extensions: string[]): string[] {
    const [found, folders]: string[][] = [[], [folder]]
    for (const path of folders) {
      const listing = this.folderAt(path)
      for (const below of listing.folders) folders.push(below)
      for (const name of extensions.flatMap((each) => listing.files.get(each) ?? [])) found.push(join(path, name))
    }
    return found
  }

  /** A file in Assets that has this name, in any case. */
  named(name: string): string | undefined {
    return this.byName(extensionOf(name)).get(name.toLowerCase())
  }

  /** `effort` is shared out among the subfolders, and a folder with more files of a kind than its share is put off. */
  private search(path: string, guid: string, extensions: readonly string[], effort: number): boolean {
    if (effort < 1) return false
    const { folders, files, read, exhausted } = this.folderAt(path)
    const left = extensions.filter((extension) => !exhausted.has(extension))
    if (left.length === 0) return false
    for (const extension of left) {
      const names = files.get(extension) ?? []
      if (names.length > effort) continue
      for (let next = read.get(extension) ?? 0; next < names.length; next++) {
        read.set(extension, next + 1)
        const file = join(path, names[next])
        const found = guidOf(file)
        if (found !== undefined && !this.paths.has(found)) this.paths.set(found, file)
        if (found === guid) return true
      }
    }
    if (folders.some((folder) => this.search(folder, guid, left, effort / folders.length))) return true
    if (effort === Infinity) for (const extension of left) exhausted.add(extension)
    return false
  }

  private list(path: string): Folder {
    const folder: Folder = { folders: [], files: new Map(), read: new Map(), exhausted: new Set() }
    for (const entry of unlessUnreadable(() => readdirSync(path, { withFileTypes: true })) ?? []) {
      const { name } = entry
      if (name.endsWith('.meta') || HIDDEN_FROM_UNITY.test(name)) continue
      const isFolder = entry.isDirectory() || (entry.isSymbolicLink() && this.leadsToNewFolder(join(path, name)))
      if (isFolder) folder.folders.push(join(path, name))
      addTo(folder.files, isFolder ? FOLDER : extensionOf(name), name)
    }
    return folder
  }

  /** Teams link shared folders into Assets. Each is followed once, so that a loop of links ends. */
  private leadsToNewFolder(link: string): boolean {
    const target = unlessUnreadable(() => (statSync(link).isDirectory() ? realpathSync.native(link) : undefined))
    if (target === undefined || this.linkTargets.has(target)) return false
    this.linkTargets.add(target)
    return true
  }
}
