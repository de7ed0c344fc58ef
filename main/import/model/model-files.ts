/** The files that a model names. URLs, shares and absolute paths are never followed. */
import { dirname } from 'node:path'
import { InputError } from '../../../core/base/errors.ts'
import { LIMITS } from '../../../core/base/limits.ts'
import { baseName, stemOf } from '../../../core/base/names.ts'
import { checkBytes, hashed, readInput, type HashedFile, type InputFile } from '../files.ts'
import { isRelative, Locator } from '../locate.ts'

export class ModelFiles {
  /** By path, the model first. Any number of buffers and images may name one file. */
  private readonly files = new Map<string, InputFile>()
  private readonly locator = new Locator()
  /** The files that paths may be relative to: the model, and an OBJ's material libraries. */
  private readonly referrers: string[]
  private bytes = 0

  constructor(model: InputFile) {
    this.referrers = [model.path]
    this.add(model)
  }

  /** `spellings` are the readings of one name, likeliest first. Throws an InputError that says why it is not there. */
  async read(spellings: string[], maxBytes = LIMITS.totalBytes): Promise<InputFile> {
    const [named] = spellings
    // Exporters write absolute paths from the artist's machine, and the last folder of such a path is often copied with
    // the model. The other two folders are those that asset packs and the FBX SDK use.
    const folders = [...named.split(/[/\\]/).slice(-2, -1), 'textures', `${stemOf(this.referrers[0])}.fbm`]
    const usual = folders.flatMap((folder) => [folder, `../${folder}`]).map((folder) => `${folder}/${baseName(named)}`)
    for (const name of [...spellings, ...usual]) {
      for (const referrer of this.referrers) {
        const path = await this.locator.locate(referrer, name)
        if (path) return this.files.get(path) ?? this.add(await readInput(path, maxBytes))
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

  hashes(): HashedFile[] {
    return [...this.files.values()].map(hashed)
  }

  private add(file: InputFile): InputFile {
    checkBytes((this.bytes += file.bytes.length), LIMITS.totalBytes)
    this.files.set(file.path, file)
    return file
  }
}
