import { expect, test } from 'vitest'
import { importFaults } from '../../scripts/import-rules.ts'

const faultsOf = (...pairs: string[][]) => importFaults(pairs.map(([from, to]) => ({ from, to })))

test('a layer may import those before it, and no later one', () => {
  expect(faultsOf(['core/run/a.ts', 'core/cost/shader/b.ts'], ['core/cost/c.ts', 'core/base/d.ts'])).toEqual([])
  expect(faultsOf(['core/scene/a.ts', 'core/engines/unity/b.ts'])).toEqual([
    'core/scene/a.ts imports core/engines/unity/b.ts, but engines is built on scene.',
  ])
})

test('a new folder of the core must take a place among the layers', () => {
  expect(faultsOf(['core/helpers/a.ts', 'core/base/b.ts'])).toEqual([
    expect.stringContaining('core/helpers is in no layer'),
  ])
})

test.each([
  ['core/features/tune', 'core/features/charts'],
  ['core/engines', 'core/engines/unity'],
  ['core/techniques/shared/mesh', 'core/techniques/blob'],
  ['renderer/ui/state', 'renderer/ui/viewer'],
])('%s and %s may not import each other, even through other files', (one, other) => {
  const there = [`${one}/a.ts`, `${other}/b.ts`]
  expect(faultsOf(there)).toEqual([])
  expect(faultsOf(there, [`${other}/c.ts`, `${one}/d.ts`])).toEqual([
    expect.stringContaining('is in a circle of folders'),
  ])
})

test('a longer circle is given step by step', () => {
  const step = (from: string, to: string) => [`renderer/ui/${from}/x.ts`, `renderer/ui/${to}/x.ts`]
  const [fault] = faultsOf(step('a', 'b'), step('b', 'c'), step('c', 'a'), step('c', 'd'))
  expect(fault.match(/imports \S+/g)).toEqual(['b', 'c', 'a'].map((folder) => `imports renderer/ui/${folder}/x.ts`))
})
