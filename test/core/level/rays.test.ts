import fc from 'fast-check'
import { vec3 } from 'gl-matrix'
import { expect, test } from 'vitest'
import { castRay } from '../../../core/scene/rays.ts'
import { layoutOf } from '../../../core/scenes/level/layout.ts'
import { revolved } from '../../../core/scenes/level/village/solids.ts'
import { modelOf } from '../../support/props.ts'

function hillOf(rings: number, scale: [number, number, number] = [1, 1, 1]) {
  const profile = Array.from({ length: rings + 1 }, (_, i): [number, number, string] => [
    10 - (10 * i) / rings,
    Math.sin(i),
    '#ffffff',
  ])
  return layoutOf(modelOf({ hill: { faces: revolved(40, profile), at: [1, 2, 3], scale } })).instances[0]
}

const part = fc.integer({ min: -8, max: 8 })
const anyRay = fc
  .record({
    origin: fc.tuple(part, part, part),
    direction: fc.oneof(fc.constant([0, -1, 0]), fc.tuple(part, part, part)),
  })
  .map(({ origin, direction }) => ({ origin, direction: vec3.normalize([0, 0, 0], direction) }))

test.each([[[1, 1, 1]], [[-2, 0.5, 1]], [[1, 0, 1]]] as [number, number, number][][])(
  'a ray meets a large mesh scaled by %j just where it meets its triangles one by one',
  (scale) => {
    const hill = hillOf(27, scale)
    const singles = Array.from({ length: hill.geometry.count / 3 }, (_, i) => ({
      ...hill,
      geometry: { ...hill.geometry, first: 3 * i, count: 3 },
    }))
    let hits = 0
    fc.assert(
      fc.property(anyRay, (ray) => {
        const metres = castRay(singles, ray)?.metres
        hits += Number(metres !== undefined)
        expect(castRay([hill], ray)?.metres).toBe(metres)
      }),
      { seed: 2, numRuns: 50 },
    )
    expect(hits).toBeGreaterThan(5)
  },
)

test('a second ray reads few of its vertices', () => {
  const hill = hillOf(200)
  const { position } = hill.geometry.mesh.attributes
  const ray = { origin: [4.1, 9, 5.2], direction: [0, -1, 0] }
  castRay([hill], ray)
  let reads = 0
  position.data = new Proxy(position.data, { get: (data, at) => (reads++, data[at as never]) })
  expect(castRay([hill], ray)).not.toBeNull()
  expect(reads).toBeLessThan((9 * hill.geometry.count) / 20)
})
