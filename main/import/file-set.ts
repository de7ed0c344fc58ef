/** The files that one import has read. Each is read once, and together they are held to one limit. */
import { LIMITS } from '../../core/base/limits.ts'
import { checkBytes, hashed, readInput, type HashedFile, type InputFile } from './files.ts'
import { Locator } from './locate.ts'

export class FileSet {
  readonly locator = new Locator()
  private readonly files = new Map<string, InputFile>()
  private bytes = 0

  /** Throws an InputError that names the file. */
  async read(path: string, maxBytes = LIMITS.totalBytes): Promise<InputFile> {
    const file = this.files.get(path) ?? (await readInput(path, maxBytes))
    if (!this.files.has(path)) {
      checkBytes((this.bytes += file.bytes.length), LIMITS.totalBytes)
      this.files.set(path, file)
    }
    return this.files.get(path)!
  }

  /** In the order in which they were read. */
  hashes(): HashedFile[] {
    return [...this.files.values()].map(hashed)
  }
}
