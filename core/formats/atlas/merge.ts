import { uniqueNamer } from '../../base/names.ts'
import type { Atlas, Frame } from '../../scene/atlas.ts'
import type { AtlasDescriptor } from './descriptor.ts'

/** One descriptor's validated frames. Their `page` already indexes the pages of the merged atlas. */
export interface AtlasPart {
  frames: (Frame | null)[]
  animations?: AtlasDescriptor['animations']
}

/** Merges descriptors and makes their names unique. A frame that an earlier descriptor also has is kept once. */
export function mergeParts(
  parts: AtlasPart[],
): Pick<Atlas, 'frames' | 'animations'> & { namesByPart: (string | null)[][] } {
  const frames: Frame[] = []
  const frameName = uniqueNamer()
  const earlier = new Map<string, string>()
  const identity = ({ name, page, rect }: Frame): string => [page, rect.x, rect.y, rect.width, rect.height, name].join()
  const namesByPart = parts.map((part) => {
    const names = part.frames.map((frame) => {
      if (!frame) return null
      const known = earlier.get(identity(frame))
      if (known !== undefined) return known
      frames.push({ ...frame, name: frameName(frame.name) })
      return frames.at(-1)!.name
    })
    part.frames.forEach((frame, index) => frame && earlier.set(identity(frame), names[index]!))
    return names
  })

  const allNames = new Set(frames.map(({ name }) => name))
  const animationName = uniqueNamer()
  const animations = new Map<string, string[]>()
  parts.forEach((part, partIndex) => {
    if (!part.animations?.size) return
    const names = namesByPart[partIndex]
    const own = new Map(part.frames.map((frame, index) => [frame?.name, names[index]]))
    for (const [name, steps] of part.animations) {
      const order = steps
        .map((step) => (typeof step === 'number' ? names[step] : (own.get(step) ?? step)))
        .filter((step): step is string => typeof step === 'string' && allNames.has(step))
      // Each descriptor of a multipack may repeat the whole animation.
      const repeated = JSON.stringify(animations.get(name)) === JSON.stringify(order)
      if (order.length > 0 && !repeated) animations.set(animationName(name), order)
    }
  })
  return { frames, animations: Object.fromEntries(animations), namesByPart }
}
