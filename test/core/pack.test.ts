import fc from 'fast-check'
import { expect, test } from 'vitest'
import { packRects } from '../../core/base/pack.ts'

const size = fc.record({ width: fc.integer({ min: 1, max: 64 }), height: fc.integer({ min: 1, max: 64 }) })

test('rectangles stay on their pages and never overlap', () => {
  fc.assert(
    fc.property(
      fc.array(size, { minLength: 1, maxLength: 80, size: 'max' }),
      fc.integer({ min: 64, max: 300 }),
      (sizes, side) => {
        const { pages, places } = packRects(sizes, side)
        const boxes = places.map((place, i) => ({
          ...place,
          right: place.x + sizes[i].width,
          bottom: place.y + sizes[i].height,
        }))
        expect(pages.filter(({ width, height }) => width > side || height > side)).toEqual([])
        expect(
          boxes.filter(({ page, right, bottom }) => right > pages[page].width || bottom > pages[page].height),
        ).toEqual([])
        const meets = (a: (typeof boxes)[0]) =>
          boxes.some(
            (b) => a !== b && a.page === b.page && a.x < b.right && b.x < a.right && a.y < b.bottom && b.y < a.bottom,
          )
        expect(boxes.filter(meets)).toEqual([])
      },
    ),
    { seed: 1, numRuns: 100 },
  )
})

test('many mixed rectangles fill one nearly square page', () => {
  const sizes = fc.sample(size, { seed: 2, numRuns: 5000, unbiased: true })
  const { pages } = packRects(sizes, 8192)
  const [{ width, height }] = pages
  expect(pages).toHaveLength(1)
  expect(sizes.reduce((sum, each) => sum + each.width * each.height, 0) / (width * height)).toBeGreaterThan(0.9)
  expect(Math.max(width / height, height / width)).toBeLessThan(2)
})
