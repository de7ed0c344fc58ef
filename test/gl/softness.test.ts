import { expect, test } from 'vitest'
import type { Image } from '../../core/base/image.ts'
import { DEFAULT_GPU } from '../../core/cost/profiles.ts'
import { setParams } from '../../core/preset/params.ts'
import { defaultPreset } from '../../core/preset/preset.ts'
import { plannerOf, type Project } from '../../core/run/frame-planner.ts'
import { referenceOf } from '../../renderer/looks.ts'
import { runJob } from '../../renderer/run-job.ts'
import { tune } from '../../renderer/tune-job.ts'
import { executor, render } from '../support/gl.ts'
import { cube, fileLight, floor, modelOf } from '../support/props.ts'

const { signal } = new AbortController()
const quiet = () => {}
const SOFT = { 'quality.taps': 16, 'quality.mapSize': 128, 'quality.localMapSize': 128, 'quality.distance': 16 }

function yard(kind: 'directional' | 'point', patch: Record<string, unknown>): Project {
  const props = { floor: floor(10), crate: cube(1.5, [0, 1.5, 0]) }
  const light = fileLight('lamp', kind, { position: [-2, 5, -1], direction: [0.48, -0.8, 0.36], range: 30 })
  const view = { screen: [160, 120], ambient: '#000000', ground: 'off', 'camera.pitch': 70, 'camera.distance': 7 }
  const preset = { ...setParams(defaultPreset('model'), { ...view, ...patch }), techniques: ['real-time'] }
  return { preset, art: null, model: modelOf(props, { lights: [light] }), findings: [] }
}

/** How much of the picture is partly in shadow, in pixels of half shadow. */
function penumbra(project: Project, { data }: Image): number {
  const lit = render(plannerOf(project).plan('none')).data
  let sum = 0
  for (let i = 0; i < lit.length; i += 4) {
    const share = lit[i] > 24 ? Math.min(1, data[i] / lit[i]) : 0
    if (share > 0.1 && share < 0.9) sum += 4 * share * (1 - share)
  }
  return sum
}

const ofReference = async (project: Project) => penumbra(project, await referenceOf(executor, project, quiet))

test.each(['directional', 'point'] as const)('the reference of a %s light is as soft as its filter', async (kind) => {
  const soft = yard(kind, SOFT)
  const asked = penumbra(soft, render(plannerOf(soft).plan('real-time')))
  const [shown, hard] = [await ofReference(soft), await ofReference(yard(kind, { ...SOFT, 'quality.taps': 1 }))]
  expect(shown / asked).toBeGreaterThan(0.8)
  expect(shown / asked).toBeLessThan(1.25)
  expect(hard).toBeLessThan(shown / 2)
})

test('a softness that is set wins over the filter, and twice the radius is about twice the penumbra', async () => {
  const at = (metres: number) => ofReference(yard('directional', { 'quality.taps': 1, 'softness.sun': metres }))
  expect((await at(0.3)) / (await at(0.15))).toBeCloseTo(2, 0)
})

test('the tuner keeps a soft shadow soft, and its preset scores the same again', async () => {
  const project = yard('directional', { ...SOFT, 'quality.mapSize': 512, 'quality.engine': 'threejs' })
  const goal = { gpus: [DEFAULT_GPU], budgetMs: 50, budgetMib: null }
  const { best, preset } = await tune(executor, { project, goal, techniques: ['real-time'] }, signal, quiet)
  expect(best!.patch['quality.taps']).toBeGreaterThan(1)
  const again = await runJob(
    executor,
    { project: { ...project, preset: preset! }, timing: false, looks: true },
    signal,
    quiet,
  )
  expect(again.results[0].looks).toBe(best!.looks)
})

test('glass that the engine lets light through casts nothing in the reference either', async () => {
  const darkened = async (engine: string) => {
    const project = yard('directional', { 'quality.engine': engine, 'objects.crate.alpha': 'blend' })
    const [lit, { data }] = [render(plannerOf(project).plan('none')).data, await referenceOf(executor, project, quiet)]
    return lit.filter((level, i) => data[i] < level / 4).length
  }
  expect(await darkened('threejs')).toBeGreaterThan(500)
  expect(await darkened('unity-urp')).toBeLessThan(50)
})
