/** Which of the user's images lies under which crop. */
import { perObject } from '../../base/cache.ts'
import { InputError } from '../../base/errors.ts'
import { hasAlpha, type Image } from '../../base/image.ts'
import { baseName, someOf } from '../../base/names.ts'
import { uprightImage, type Atlas } from '../../scene/atlas.ts'

export interface OwnGround {
  name: string
  image: Image
  hasAlpha: boolean
  /** Its alpha seems to be a growth mask, which is opaque in the corners. Art cut to a tile's shape is not. */
  looksMasked: boolean
}

const groundsOf = perObject((atlas: Atlas) =>
  atlas.frames.map((frame): OwnGround => {
    const image = uprightImage(atlas, frame)
    const { width, height, data } = image
    const corners = [0, width - 1, width * (height - 1), width * height - 1]
    const varies = hasAlpha(image)
    const looksMasked = varies && corners.every((texel) => data[4 * texel + 3] === 255)
    return { name: baseName(frame.name), image, hasAlpha: varies, looksMasked }
  }),
)

/** For each crop, the image with its name in it, or else the one that names no crop. */
export function ownGrounds(art: Atlas | null, crops: string[]): (OwnGround | undefined)[] {
  const grounds = art ? groundsOf(art) : []
  const named = crops.map((crop) =>
    grounds.find(({ name }) =>
      name
        .toLowerCase()
        .split(/[^a-z]+/)
        .includes(crop),
    ),
  )
  const others = grounds.filter((ground) => !named.includes(ground))
  if (others.length > (named.includes(undefined) ? 1 : 0)) {
    throw new InputError(
      `${someOf(others.map(({ name }) => name))}: the garden takes one ground image for all, ` +
        `or one named after each crop (${crops.join(', ')})`,
    )
  }
  return named.map((ground) => ground ?? others.at(0))
}
