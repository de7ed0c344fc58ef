/** With the shadow turned clear, what is left of the difference between techniques is the sprite's own edge. */
import { expect, test } from 'vitest'
import { difference } from '../support/compositor.ts'
import { pixelAt, render } from '../support/gl.ts'
import { arrow, atlasOf, paint, planOf, RED, sceneOf } from '../support/sprites.ts'

const SHADOWED = ['pre-baked', 'multi-pass', 'two-draw', 'one-pass', 'one-pass-tight']
const CLEAR_SHADOW = { 'shadow.opacity': 0, 'shadow.softness': 3 }

test.each([0, 90])('magnified art with a clear border is the same in every technique, turned by up to %i°', (turn) => {
  const scene = sceneOf(arrow(), { ...CLEAR_SHADOW, count: 3, 'scatter.scale': 3.7, 'motion.turn': turn })
  const bare = render(planOf(scene, 'none'))
  for (const id of SHADOWED) expect(difference(bare, render(planOf(scene, id))).largest, id).toBeLessThanOrEqual(2)
})

test('art that fills its rectangle differs only within half a texel of its edge', () => {
  // From 16 to 80 on the screen, at eight pixels a texel.
  const scene = sceneOf(atlasOf(paint(8, 8, () => RED)), { ...CLEAR_SHADOW, layout: { one: { scale: 8 } } })
  const bare = render(planOf(scene, 'none'))
  for (const id of SHADOWED) {
    const picture = render(planOf(scene, id))
    const differing = [...Array(96).keys()].filter(
      (x) => Math.abs(pixelAt(picture, x, 48)[1] - pixelAt(bare, x, 48)[1]) > 2,
    )
    const fromEdge = differing.map((x) => Math.abs(Math.abs(x + 0.5 - 48) - 32))
    expect(Math.max(...fromEdge), id).toBe(3.5)
  }
})
