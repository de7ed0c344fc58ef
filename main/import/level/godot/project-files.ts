/** Finds a Godot project's files by kind and by UID. Godot's own index is in `.godot`, which is seldom checked in. */
import { readdirSync } from 'node:fs'
import { basename, join } from 'node:path'
import { oncePer } from '../../../../core/base/cache.ts'
import { groupBy } from '../../../../core/base/lists.ts'
import { baseName, extensionOf } from '../../../../core/base/names.ts'
import { byName, readInput } from '../../files.ts'
import { MAX_TEXT_BYTES } from '../../model/limits.ts'
import { headOf, unlessUnreadable } from '../../peek.ts'
import { decodeResource, isBinaryResource, isTextResource } from './resource-file.ts'

/** Like Godot, it passes over hidden folders, those with a `.gdignore`, and other projects. */
function filesOfProject(root: string): string[] {
  const [files, folders]: string[][] = [[], [root]]
  for (const folder of folders) {
    const entries = unlessUnreadable(() => readdirSync(folder, { withFileTypes: true })) ?? []
    if (folder !== root && entries.some(({ name }) => name === '.gdignore' || name === 'project.godot')) continue
    for (const entry of entries) {
      if (!entry.name.startsWith('.')) (entry.isDirectory() ? folders : files).push(join(folder, entry.name))
    }
  }
  return files
}

async function uidOf(path: string): Promise<string | undefined> {
  if (isBinaryResource(path)) {
    const file = readInput(path, MAX_TEXT_BYTES).then(decodeResource)
    return (await file.catch(() => undefined))?.uid
  }
  const head = headOf(isTextResource(path) ? path : `${path}.import`)
  return head.match(/^(?:.*\[gd_(?:scene|resource) .*)?\buid="(uid:[^"]*)"/m)?.[1]
}

/** Lists the project only when it is first asked, and then reads no more files than it must. */
export class ProjectFiles {
  private byExtension?: Map<string, string[]>
  private readonly uidOf = oncePer(uidOf)

  constructor(private readonly root: string) {}

  withExtensions(extensions: string[]): string[] {
    this.byExtension ??= groupBy(filesOfProject(this.root).sort(byName), extensionOf)
    return extensions.flatMap((extension) => this.byExtension!.get(extension) ?? [])
  }

  /** A file that has moved has most often kept its name, so those with the name of `oldPath` are tried first. */
  async withUid(uid: string, extensions: string[], oldPath = ''): Promise<string | undefined> {
    const paths = this.withExtensions(extensions)
    const oldName = baseName(oldPath)
    for (const path of [...paths.filter((other) => basename(other) === oldName), ...paths]) {
      if ((await this.uidOf(path)) === uid) return path
    }
    return undefined
  }
}
