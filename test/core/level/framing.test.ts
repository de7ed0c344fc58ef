import { vec3 } from 'gl-matrix'
import { describe, expect, test } from 'vitest'
import type { Vec3 } from '../../../core/base/vectors.ts'
import { read, tierOf } from '../../../core/engines/shared/tier.ts'
import { presetWith } from '../../../core/features/tune/choice.ts'
import { eyeOf } from '../../../core/forward/visibility.ts'
import { defaultPreset, type Preset } from '../../../core/preset/preset.ts'
import { casesOf } from '../../../core/run/cases.ts'
import { plannerOf } from '../../../core/run/frame-planner.ts'
import type { Model } from '../../../core/scene/model.ts'
import type { LevelScene } from '../../../core/scenes/level/level.ts'
import { pickObject } from '../../../core/scenes/level/pick.ts'
import { cube, floor, levelOf, levelPlanner, modelOf, type Prop } from '../../support/props.ts'

/** Rows of crates, 4 m apart. */
function crates(across: number, along: number, [x, y, z]: Vec3 = [0, 0, 0]): Record<string, Prop> {
  const places = Array.from({ length: across * along }, (_, i): Vec3 => {
    return [x + 4 * (i % across) - 2 * (across - 1), y, z + 4 * Math.floor(i / across) - 2 * (along - 1)]
  })
  return Object.fromEntries(places.map((at) => [`crate ${at.join(' ')}`, cube(1.5, at)]))
}

const yard = { lawn: floor(24), ...crates(5, 5) }
const dome = { ...cube(400, [0, -200, 0]), material: { doubleSided: true } }
const stray = cube(1, [3000, -800, 0])
const SCREENS = [
  [90, 195],
  [195, 90],
]

/** What is seen at each of 100 points of the screen, and how far off. */
function seenIn(scene: LevelScene) {
  const [width, height] = scene.view.screen
  return Array.from({ length: 100 }, (_, i) =>
    pickObject(scene, ((i % 10) + 0.5) * 0.1 * width, (Math.floor(i / 10) + 0.5) * 0.1 * height),
  ).flatMap((hit) =>
    hit && hit.id !== 'dome' ? { ...hit, metres: vec3.distance(hit.pointWorld, eyeOf(scene.camera)) } : [],
  )
}

describe.each(SCREENS)('with no camera, at %d×%d', (...screen) => {
  test.each<[string, Model]>([
    ['a yard', modelOf(yard)],
    ['a yard under a dome', modelOf({ ...yard, dome })],
    ['a yard and a stray object', modelOf({ stray, ...yard })],
    [
      'a town to one side of a plain, with both',
      modelOf({ plain: floor(2000), ...crates(6, 6, [60, 0, 40]), dome, stray }),
    ],
    ['a level far wider than its shadows reach', levelOf({ lawn: floor(130), ...crates(30, 30) }, { cameras: [] })],
    [
      'two islands',
      levelOf(
        {
          a: floor(24, [-30, 0, 0]),
          ...crates(5, 5, [-30, 0, 0]),
          b: floor(24, [30, 9, 0]),
          ...crates(4, 4, [30, 9, 0]),
        },
        { cameras: [] },
      ),
    ],
  ])('%s fills the screen, within the shadow distance', (_name, model) => {
    const seen = seenIn(levelPlanner(model, { screen, 'quality.distance': 40 }).built)
    expect(seen.length).toBeGreaterThanOrEqual(90)
    expect(Math.max(...seen.map(({ metres }) => metres))).toBeLessThan(40)
    expect(new Set(seen.map(({ id }) => id)).size).toBeGreaterThan(3)
  })
})

describe('a dome or a stray object', () => {
  const flagsOf = (model: Model, id: string) => {
    const { castsShadow, receivesShadow } = levelPlanner(model).built.objects.find((object) => object.id === id)!
    return [castsShadow, receivesShadow]
  }

  test('takes no part in the shadows of a bare model, which gets no second floor for it', () => {
    const model = modelOf({ ...yard, dome, stray })
    expect([...flagsOf(model, 'dome'), ...flagsOf(model, 'stray')]).toEqual([false, false, false, false])
    expect(levelPlanner(model).notes('none')).toEqual(['default-light', 'default-camera', 'outliers'])
  })

  test("keeps a level's own flags", () => {
    expect(flagsOf(levelOf({ ...yard, dome }), 'dome')).toEqual([true, true])
  })

  test('is told from a hall, and from a tower in the distance', () => {
    const hall = { ...cube(30, [0, -0.1, 0]), scale: [1, 0.3, 1] as Vec3 }
    const model = modelOf({ ...yard, hall, tower: cube(8, [40, 0, 0]) })
    expect([...flagsOf(model, 'hall'), ...flagsOf(model, 'tower')]).toEqual([true, true, true, true])
  })
})

test('the view is the same under every tier, and for every distance that the tuner tries', () => {
  const model = modelOf({ plain: floor(2000), ...crates(12, 12) })
  const tiers = [20, 60].map((metres) =>
    tierOf({ name: `${metres}`, files: [], settings: {} }, { distance: read(metres, '') }),
  )
  const preset: Preset = { ...defaultPreset('model'), techniques: ['real-time'], tiers }
  const cameraOf = (own: Preset, id?: string) =>
    (plannerOf({ preset: own, art: null, model, findings: [] }).scene(id) as LevelScene).camera
  const tuned = presetWith(preset, { technique: 'real-time', patch: { 'quality.distance': 45 } })
  const cameras = [...casesOf(preset).map(({ id }) => cameraOf(preset, id)), cameraOf(tuned)]
  expect(cameras).toEqual(Array(3).fill(cameraOf(preset)))
  expect(cameraOf({ ...preset, tiers: tiers.slice(1) })).not.toEqual(cameraOf(preset))
})
