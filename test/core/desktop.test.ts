import { readFileSync } from 'node:fs'
import {
  differenceCiede2000,
  filterDeficiencyDeuter,
  filterDeficiencyProt,
  filterDeficiencyTrit,
  lrgb,
  wcagContrast,
} from 'culori'
import { expect, test } from 'vitest'
import { actionList, actionOf } from '../../core/features/api/actions.ts'
import { textColorOn } from '../../core/features/charts/theme.ts'
import { sceneKinds, techniqueOf } from '../../core/preset/scene-kinds.ts'

const plain = { ctrlKey: false, metaKey: false, shiftKey: false, altKey: false }

test.each([
  ['a US layout', { key: 'z', code: 'KeyZ', ctrlKey: true }, false, 'undo'],
  ['a German layout', { key: 'z', code: 'KeyY', ctrlKey: true }, false, 'undo'],
  ['a Russian layout', { key: 'я', code: 'KeyZ', ctrlKey: true }, false, 'undo'],
  ['a French layout', { key: '&', code: 'Digit1', ctrlKey: true }, false, 'sprites'],
  ['a Mac', { key: 'Z', code: 'KeyZ', metaKey: true, shiftKey: true }, true, 'redo'],
  ['a Mac, with Control', { key: 'd', code: 'KeyD', ctrlKey: true }, true, undefined],
  ['AltGr', { key: '²', code: 'Digit2', ctrlKey: true, altKey: true }, false, undefined],
  ['a bare letter', { key: 'z', code: 'KeyZ' }, false, undefined],
])('shortcuts on %s', (_, press, isMac, action) => {
  expect(actionOf({ ...plain, ...press }, isMac)).toBe(action)
})

test('no two actions share a key', () => {
  const keys = actionList.flatMap(([, action]) => action.keys)
  expect(keys).toEqual([...new Set(keys)])
})

/** Machado, Oliveira and Fernandes (2009), at full severity. Their matrices act on linear light. */
const SIGHTS = [
  (color) => color,
  ...[filterDeficiencyProt(1), filterDeficiencyDeuter(1), filterDeficiencyTrit(1)].map((filter) => (color) => ({
    ...filter({ ...lrgb(color), mode: 'rgb' }),
    mode: 'lrgb',
  })),
]

function confusable(colors: string[]) {
  const pairs = colors.flatMap((a, index) => colors.slice(0, index).map((b) => [a, b]))
  return pairs.filter(([a, b]) => SIGHTS.some((see) => differenceCiede2000()(see(a), see(b)) < 10))
}

const css = readFileSync('renderer/ui/styles/base.css', 'utf8')

test.each([
  ['dark', 0],
  ['light', 1],
])('colours stay apart for colour-blind eyes in the %s theme', (_, index) => {
  const color = (name: string) => [...css.matchAll(new RegExp(`--${name}: (#\\w+)`, 'g'))][index][1]
  for (const [scene, { techniques }] of Object.entries(sceneKinds)) {
    expect(confusable([color('panel'), ...techniques.map(({ id }) => techniqueOf(scene, id).color)])).toEqual([])
  }
  const fits = ['fits', 'tight', 'over'].map(color)
  expect(confusable([...fits, color('unsupported')])).toEqual([])
  const theme = { text: color('text'), surface: color('panel') }
  for (const fill of fits) expect(wcagContrast(fill, textColorOn(fill, theme))).toBeGreaterThan(4.5)
})
