import { describe, expect, test } from 'vitest'
import { block, revolved } from '../../../core/scenes/level/village/solids.ts'
import { cube, floor, modelOf, levelPlanner, type Prop } from '../../support/props.ts'

describe("planar's plane", () => {
  function planeOf(props: Record<string, Prop>) {
    const draws = levelPlanner(modelOf(props)).plan('planar').at(-1)!.draws
    return (draws.find(({ material }) => material.stencil === 'consume')!.material.uniforms.flattening as number[])[2]
  }
  const island = (...rings: [number, number][]) => ({
    faces: revolved(
      12,
      rings.map(([radius, height]) => [radius, height, '#ffffff']),
    ),
  })

  test('is the island that a tree stands on, and not the wider sea', () => {
    expect(
      planeOf({ sea: floor(200), island: island([12, -1], [8, 1], [0, 1]), tree: cube(1, [0, 1, 0]) }),
    ).toBeCloseTo(1)
  })

  test('passes under a caster on a slope of large triangles', () => {
    expect(planeOf({ sea: floor(200), hill: island([20, 0], [0, 2]), tree: cube(1, [2, 1.8, 0]) })).toBeCloseTo(1.8, 1)
  })

  test('is shaded only by the sides of its terrain that face away from the light', () => {
    const source = modelOf({ hill: island([20, 0], [0, 2]), tree: cube(1, [2, 1.8, 0]) })
    const draws = levelPlanner(source)
      .plan('planar')
      .at(-1)!
      .draws.filter(({ material }) => material.stencil === 'consume')
    expect(draws.map(({ material }) => material.cull)).toEqual(['front', 'back'])
  })

  test('is the floor under a table, however many cups are on it', () => {
    const cups = Object.fromEntries([0, 1, 2, 3, 4].map((i) => [`cup ${i}`, cube(0.1, [0.3 * i - 0.6, 2, 0])]))
    expect(planeOf({ lawn: floor(20), table: cube(2, [0, 0, 0]), ...cups })).toBeCloseTo(0)
  })
})

describe('where the floor is the only caster', () => {
  const only = (id: string) => ({ 'objects.*.casts': false, [`objects.${id}.casts`]: true })
  const box = cube(1, [0, 0, 0])
  const yard = modelOf({ lawn: floor(20), box })

  test.each(['baked', 'real-time', 'mixed'])('%s is warned that it draws no shadow', (technique) => {
    const slab = { faces: block([20, 0.5, 20], '#ffffff'), at: [0, -0.5, 0] } satisfies Prop
    for (const source of [yard, modelOf({ lawn: slab, box })]) {
      expect(levelPlanner(source, only('lawn')).warnings(technique)).toEqual(['no-shadow-drawn'])
    }
    expect(levelPlanner(modelOf({ lawn: floor(20) })).warnings(technique)).toEqual(['no-shadow-drawn'])
  })

  test('there is no warning if it hangs over another, is lit from below, or is not alone', () => {
    const stages = [
      levelPlanner(modelOf({ lawn: floor(20), deck: floor(4, [0, 3, 0]) }), only('deck')),
      levelPlanner(yard, { ...only('lawn'), 'lights.lamp': { kind: 'point', position: [0, -2, 0] } }),
      levelPlanner(yard),
      levelPlanner(yard, { ...only('lawn'), 'quality.shadows': false }),
    ]
    expect(stages.flatMap((stage) => stage.warnings('real-time'))).toEqual([])
  })
})
