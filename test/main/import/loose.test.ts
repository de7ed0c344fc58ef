import fc from 'fast-check'
import { expect, test } from 'vitest'
import { blankImage, type Size } from '../../../core/base/image.ts'
import { plainFrame } from '../../../core/formats/atlas/descriptor.ts'
import { uprightImage } from '../../../core/scene/atlas.ts'
import type { OpenImage } from '../../../main/import/image.ts'
import { packLoose, USUAL_PACKING } from '../../../main/import/loose.ts'

const side = fc.integer({ min: 1, max: 40 })
const painted = (size: Size, index: number) => ({ ...size, data: blankImage(size).data.fill(index + 1) })

test('packed images are whole, two texels apart, and always packed alike', async () => {
  const sizes = fc.array(fc.record({ width: side, height: side }), { minLength: 1, maxLength: 30, size: 'max' })
  const check = fc.asyncProperty(sizes, async (given) => {
    const images = given.map(painted)
    const opened = images.map((image) => ({ size: image, decode: () => Promise.resolve(image) }) as OpenImage)
    const pack = () =>
      packLoose(
        opened.map((image, i) => ({ image, frame: plainFrame(`${i}`, 0, image.size) })),
        { name: 'art', ...USUAL_PACKING },
        0,
      )
    const { pages, frames } = await pack()
    const atlas = { name: 'art', pages, frames, animations: {}, sources: [] }
    const isWhole = frames.map((frame, i) => Buffer.compare(uprightImage(atlas, frame).data, images[i].data) === 0)
    expect(isWhole).not.toContain(false)
    const gaps = frames.flatMap(({ rect: a }, i) =>
      frames
        .slice(0, i)
        .map(({ rect: b }) =>
          Math.max(a.x - b.x - b.width, b.x - a.x - a.width, a.y - b.y - b.height, b.y - a.y - a.height),
        ),
    )
    expect(Math.min(...gaps)).toBeGreaterThanOrEqual(2)
    expect((await pack()).frames).toEqual(frames)
  })
  await fc.assert(check, { seed: 4, numRuns: 100 })
})
