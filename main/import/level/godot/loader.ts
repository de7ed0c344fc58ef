/** Finds and reads the files that a Godot scene refers to. What is missing or unreadable is reported, and left out. */
import { join } from 'node:path'
import { oncePer, perObject } from '../../../../core/base/cache.ts'
import { InputError } from '../../../../core/base/errors.ts'
import { GODOT_SCENE_EXTENSIONS } from '../../../../core/formats/extensions.ts'
import { extensionOf } from '../../../../core/base/names.ts'
import type { Properties } from '../../../../core/formats/levels/godot/properties.ts'
import type { Config } from '../../../../core/formats/levels/godot/text.ts'
import { ExternalResource, Resource, type ResourceFile } from '../../../../core/formats/levels/godot/variant.ts'
import { kindOf, TooLarge } from '../../files.ts'
import { GODOT_ROOT } from '../../locate.ts'
import { MAX_TEXT_BYTES } from '../../model/limits.ts'
import type { LevelRequest } from '../reader.ts'
import { ProjectFiles } from './project-files.ts'
import { decodeConfig, decodeResource, isBinaryResource, isTextResource } from './resource-file.ts'
import type { LoadResource } from './scene-node.ts'

/** A file that Godot imports, such as an image or a model. Only its path is known until something reads it. */
export class ImportedFile extends Resource {
  constructor(readonly path: string) {
    super('ImportedFile')
  }
}

export class Loader {
  private readonly referrers = new WeakMap<ExternalResource, string>()
  readonly project: ProjectFiles | undefined

  constructor(readonly request: Pick<LevelRequest, 'path' | 'root' | 'files' | 'notDrawn'>) {
    this.project = request.root === undefined ? undefined : new ProjectFiles(request.root)
  }

  readonly load: LoadResource = async (value) => {
    if (value instanceof ExternalResource) return this.loadExternal(value)
    return value instanceof Resource ? value : undefined
  }

  /** Throws an InputError that names the file. */
  readonly readFile = oncePer(async (path: string): Promise<ResourceFile> => {
    const file = await decodeResource(await this.request.files.read(path, MAX_TEXT_BYTES))
    for (const external of file.externals) this.referrers.set(external, path)
    return file
  })

  /** The `[params]` of a file's `.import`. Without one, Godot imports with its defaults. */
  readonly importSettings = oncePer(async (path: string): Promise<Properties> => {
    return (await this.config(`${path}.import`)).get('params') ?? new Map()
  })

  /** The path is tried before the UID, since looking a UID up means reading the project's other files. */
  readonly locate = perObject(async (external: ExternalResource): Promise<string | undefined> => {
    const { path: scene, root, files, notDrawn } = this.request
    const { path, uid } = external
    const isRooted = root !== undefined && path.startsWith(GODOT_ROOT)
    const referrer = isRooted ? join(root, 'project.godot') : (this.referrers.get(external) ?? scene)
    const usual = external.type === 'PackedScene' ? GODOT_SCENE_EXTENSIONS : ['tres', 'res', 'material']
    const extensions = extensionOf(path) ? [extensionOf(path)] : usual
    // A .blend itself is never read, so a bundle holds only its .import file.
    const settings = extensionOf(path) === 'blend' ? await files.locator.locate(referrer, `${path}.import`) : undefined
    const found =
      settings?.slice(0, -'.import'.length) ??
      (await files.locator.locate(referrer, path)) ??
      (uid && (await this.project?.withUid(uid, extensions, path)))
    if (!found) notDrawn.addOnce('missing', path.replace(GODOT_ROOT, ''))
    return found || undefined
  })

  /** One section of project.godot. */
  async projectSettings(section: string): Promise<Properties> {
    const { root } = this.request
    return (root && (await this.config(join(root, 'project.godot'))).get(section)) || new Map()
  }

  private async config(path: string): Promise<Config> {
    if ((await kindOf(path)) !== 'file') return new Map()
    return (await this.reporting(this.request.files.read(path, MAX_TEXT_BYTES).then(decodeConfig))) ?? new Map()
  }

  /** Gives undefined for a file that cannot be read, and reports why. */
  async reporting<Value>(reading: Promise<Value>): Promise<Value | undefined> {
    try {
      return await reading
    } catch (error) {
      if (!(error instanceof InputError) || error instanceof TooLarge) throw error
      this.request.notDrawn.addOnce('missing', error.message.replace(/: (.*)/s, ' ($1)'))
      return undefined
    }
  }

  private readonly importedFile = oncePer((path: string) => new ImportedFile(path))

  private readonly loadExternal = perObject(async (external: ExternalResource): Promise<Resource | undefined> => {
    const path = await this.locate(external)
    if (path === undefined) return undefined
    if (!isTextResource(path) && !isBinaryResource(path)) return this.importedFile(path)
    return (await this.reporting(this.readFile(path)))?.resource
  })
}
