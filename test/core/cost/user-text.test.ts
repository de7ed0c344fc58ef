import { expect, test } from 'vitest'
import { materialsOf } from '../../../core/frame/pass.ts'
import { sceneKinds } from '../../../core/preset/scene-kinds.ts'
import { cube, fileLight, floor, modelOf, levelPlanner } from '../../support/props.ts'

// The shader tracer trusts what it reads, which is safe only while all of that is the project's own text.
test('no name from a file reaches a shader', () => {
  const lights = (['directional', 'spot', 'point'] as const).map((kind) =>
    fileLight(`USERS ${kind}`, kind, { range: 9 }),
  )
  const props = { 'USERS floor': floor(8), 'USERS crate': cube(1, [0, 0.5, 0]), 'USERS box': cube(1, [2, 0.5, 0]) }
  const stage = levelPlanner(modelOf(props, { name: 'USERS model', lights }), {
    'objects.USERS box.technique': 'real-time',
  })
  const materials = materialsOf(sceneKinds.model.techniques.flatMap(({ id }) => stage.plan(id)))
  expect(materials.flatMap((material) => material.lights ?? [])).toContain('USERS spot')
  expect(materials.filter(({ program }) => /USERS/.test(program.vertex + program.fragment))).toEqual([])
})
