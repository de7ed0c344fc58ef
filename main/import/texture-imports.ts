/** Finds the import settings that Unity or Godot keeps beside an image. */
import { basename, dirname, join } from 'node:path'
import { oncePer } from '../../core/base/cache.ts'
import { InputError, within } from '../../core/base/errors.ts'
import type { Finding } from '../../core/base/finding.ts'
import { LIMITS } from '../../core/base/limits.ts'
import type { Size } from '../../core/base/image.ts'
import {
  godotTextureImport,
  prefersAstc,
  unityImportAt,
  unityTextureImport,
} from '../../core/formats/atlas/texture-import.ts'
import { readMetaFields, readUnityDocuments } from '../../core/formats/levels/unity/documents.ts'
import type { AtlasPage, TextureImport } from '../../core/scene/atlas.ts'
import type { FileSet } from './file-set.ts'
import { kindOf } from './files.ts'
import type { OpenImage } from './image.ts'
import { projectOf } from './level/find-project.ts'

export class TextureImports {
  /** For the files that could not be read, which never keep the art from opening. */
  readonly findings: Finding[] = []
  /** The Unity project that a folder is in. */
  readonly rootOf = oncePer(async (folder: string) => (await projectOf(join(folder, '.meta'))).root)
  private readonly isAstcIn = oncePer((root: string) =>
    this.parse(join(root, 'ProjectSettings/ProjectSettings.asset'), (text) =>
      prefersAstc(readUnityDocuments(text)[0].fields),
    ),
  )

  constructor(readonly files: FileSet) {}

  /** Without a `size`, the image is taken to be packed with others, so that its own size does not matter. */
  async of(image: string, size?: Size): Promise<TextureImport | undefined> {
    const name = basename(image)
    const importer = await this.parse(`${image}.meta`, (text) => readMetaFields(text).field('TextureImporter'))
    if (!importer?.field('textureSettings').exists) {
      return this.parse(`${image}.import`, (text) => godotTextureImport(name, text))
    }
    const settings = unityTextureImport(name, importer, await this.isAstc(image))
    return size ? unityImportAt(settings, size) : settings
  }

  /** An image as a texture of its own. */
  async pageOf({ file, size, decode }: OpenImage, premultiplied = false): Promise<AtlasPage> {
    const imported = await this.of(file.path, size)
    return { name: file.name, image: await decode(), premultiplied, ...(imported && { imported }) }
  }

  /** Whether the Unity project that holds this file compresses with ASTC where a texture leaves it the choice. */
  async isAstc(path: string): Promise<boolean> {
    const root = await this.rootOf(dirname(path))
    return root !== undefined && (await this.isAstcIn(root)) === true
  }

  /** Undefined if the file is not there or cannot be read. */
  async parse<Value>(path: string, read: (text: string) => Value): Promise<Value | undefined> {
    if (!(await kindOf(path))) return undefined
    const { legacyHookDecode } = await import('@exodus/bytes/encoding-lite.js')
    try {
      const { name, bytes } = await this.files.read(path, LIMITS.descriptorBytes)
      return within(name, () => read(legacyHookDecode(bytes)))
    } catch (error) {
      if (!(error instanceof InputError)) throw error
      const message = `Import settings were passed over: ${error.message}.`
      this.findings.push({ code: 'import-settings-unread', severity: 'warning', subject: basename(path), message })
      return undefined
    }
  }
}
