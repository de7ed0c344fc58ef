import { InputError, within } from '../../core/base/errors.ts'
import { checkAtlasCount, LIMITS } from '../../core/base/limits.ts'
import { checkBytes, readInput, type InputFile } from './files.ts'
import { openImage, type OpenImage } from './image.ts'

/** The images of one import. Each is opened once, and all are counted against the limits before any is decoded. */
export class ImageSet {
  private readonly opened = new Map<string, OpenImage>()
  private count = 0
  private bytes = 0
  private texels = 0

  constructor(private readonly read = readInput) {}

  async open(path: string): Promise<OpenImage> {
    const known = this.opened.get(path)
    if (known) return known
    const file = await this.read(path, LIMITS.totalBytes)
    const image = this.opened.get(file.id) ?? (await this.add(file))
    this.opened.set(path, image).set(file.id, image)
    return image
  }

  has(path: string): boolean {
    return this.opened.has(path)
  }

  private async add(file: InputFile): Promise<OpenImage> {
    const image = await openImage(file)
    this.bytes += file.bytes.length
    this.texels += image.size.width * image.size.height
    within(file.name, () => {
      checkBytes(this.bytes, LIMITS.totalBytes)
      checkAtlasCount('images', ++this.count, 'at least')
      if (this.texels <= LIMITS.totalTexels) return
      throw new InputError(
        `with this image the art passes the limit of ${LIMITS.totalTexels.toLocaleString('en')} texels`,
      )
    })
    return image
  }
}
