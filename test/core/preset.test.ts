import { expect, test } from 'vitest'
import { describeParams, getParam, setParams } from '../../core/preset/params.ts'
import { defaultPreset, parsePreset } from '../../core/preset/preset.ts'

test.each(['sprites', 'garden'] as const)(
  'every parameter of %s has a title, help and the default that it states',
  (scene) => {
    const preset = defaultPreset(scene)
    for (const { path, title, description, default: stated } of describeParams(scene)) {
      expect(title && description, path).toBeTruthy()
      expect(getParam(preset, path), path).toEqual(stated)
    }
    expect(parsePreset(JSON.parse(JSON.stringify(preset)))).toEqual(preset)
  },
)

test('setting one parameter keeps its neighbours, and the original', () => {
  const before = defaultPreset('sprites')
  const after = setParams(before, { 'shadow.opacity': 0.2, 'two-draw.samples': 9 })
  expect(after.params).toMatchObject({
    shadow: { opacity: 0.2, offset: [6, 6] },
    'two-draw': { samples: 9, order: 'interleaved' },
  })
  expect(before).toEqual(defaultPreset('sprites'))
})

test.each([
  [{ 'shadow.opacity': 2 }, /shadow\.opacity is 2; expected .*1/],
  [{ 'shadow.color': 'red' }, /shadow\.color is "red"; expected a colour/],
  [{ count: 1.5 }, /count is 1\.5/],
  [{ screen: [100] }, /screen/],
  [{ 'shadow.sofness': 1 }, /no parameter named "shadow\.sofness"/],
  [{ '__proto__.count': 1 }, /no parameter named/],
  [{ tiles: 3 }, /sprites has no parameter named "tiles"/],
])('%j is refused by name', (patch, message) => {
  expect(() => setParams(defaultPreset('sprites'), patch)).toThrow(message)
})

test.each([
  [{ techniques: ['real-time'] }, /"real-time" is no technique for sprites/],
  [{ version: 2 }, /version is 2/],
  [{ params: { shadow: { blur: 2 } } }, /shadow\.blur/],
  [{ inputs: [{ path: '\\\\server\\share\\a.png' }] }, /network share/],
  [{ inputs: [{ path: 'https://example.com/a.png' }] }, /URL/],
])('a preset with %j is refused', (fields, message) => {
  expect(() => parsePreset({ version: 1, scene: 'sprites', ...fields })).toThrow(message)
})
