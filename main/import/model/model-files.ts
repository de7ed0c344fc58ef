/** The files that a model names. URLs, shares and absolute paths are never followed. */
import { dirname } from 'node:path'
import { InputError } from '../../../core/base/errors.ts'
import { LIMITS } from '../../../core/base/limits.ts'
import { baseName, stemOf } from '../../../core/base/names.ts'
import type { FileSet } from '../file-set.ts'
import type { InputFile } from '../files.ts'
import { openImage } from '../image.ts'
import { isRelative } from '../locate.ts'
import type { ImageSource } from './asset.ts'

/** Make one for each path, since equal objects are decoded once. */
export function imageFile(path: string, files: FileSet, maxSide?: number): ImageSource {
  return { name: baseName(path), open: async () => openImage(await files.read(path)), maxSide }
}

export class ModelFiles {
  /** The files that paths may be relative to: the model, and an OBJ's material libraries. */
  private readonly referrers: string[]
  private readonly images = new Map<string, ImageSource>()

  constructor(
    model: string,
    private readonly files: FileSet,
  ) {
    this.referrers = [model]
  }

  /** `spellings` are the readings of one name, likeliest first. Throws an InputError that says why it is not there. */
  async read(spellings: string[], maxBytes = LIMITS.totalBytes): Promise<InputFile> {
    return this.files.read(await this.locate(spellings), maxBytes)
  }

  private async locate(spellings: string[]): Promise<string> {
    const [named] = spellings
    // Exporters write absolute paths from the artist's machine, and the last folder of such a path is often copied with
    // the model. The other two folders are those that asset packs and the FBX SDK use.
    const folders = [...named.split(/[/\\]/).slice(-2, -1), 'textures', `${stemOf(this.referrers[0])}.fbm`]
    const usual = folders.flatMap((folder) => [folder, `../${folder}`]).map((folder) => `${folder}/${baseName(named)}`)
    for (const name of [...spellings, ...usual]) {
      for (const referrer of this.referrers) {
        const path = await this.files.locator.locate(referrer, name)
        if (path) return path
      }
    }
    throw new InputError(
      isRelative(named)
        ? `${named} is missing`
        : `${named} is a URL or an absolute path, which is not followed; put ${baseName(named)} beside the model`,
    )
  }

  /** Lets later names be relative to this file too. */
  searchBeside(file: InputFile): void {
    if (!this.referrers.some((referrer) => dirname(referrer) === dirname(file.path))) this.referrers.push(file.path)
  }

  /** Equal names give the same object. */
  image(spellings: string[]): ImageSource {
    const [named] = spellings
    const made = this.images.get(named)
    if (made) return made
    const locate = (): Promise<string> => this.locate(spellings)
    const image = { name: baseName(named), locate, open: async () => openImage(await this.read(spellings)) }
    this.images.set(named, image)
    return image
  }
}
