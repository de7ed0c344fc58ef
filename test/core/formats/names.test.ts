import fc from 'fast-check'
import { expect, test } from 'vitest'
import { stemOf, uniqueNamer, pathBeside } from '../../../core/base/names.ts'

test.each([
  ['art/hero.png', 'hero'],
  ['art\\hero.v2.PNG', 'hero.v2'],
  ['hero.png.meta', 'hero'],
  ['hero.atlas.txt', 'hero'],
  ['art.old/hero', 'hero'],
])('the stem of %s is %s', (path, stem) => {
  expect(stemOf(path)).toBe(stem)
})

test('names come out unique, even against those that look numbered already', () => {
  const names = fc.array(fc.constantFrom('a', 'a (2)', 'a (3)', 'a (2) (2)', '__proto__'))
  fc.assert(
    fc.property(names, (given) => {
      const unique = given.map(uniqueNamer())
      expect(new Set(unique).size).toBe(given.length)
      expect(unique[0]).toBe(given[0])
    }),
    { seed: 1 },
  )
})

test.each([
  ['hero.json', 'art/hero.png', 'art/hero.png'],
  ['game/levels/one.tscn', 'game/levels/one.tscn', 'one.tscn'],
  ['game/levels/one.tscn', 'game/project.godot', '../project.godot'],
  ['../game/levels/one.tscn', '../game/props/crate.tscn', '../props/crate.tscn'],
  ['../game/one.tscn', 'shot.png', 'shot.png'],
  ['game/one.tscn', 'D:/shot.png', 'D:/shot.png'],
])('beside %s, %s is %s', (file, path, expected) => {
  expect(pathBeside(file, path)).toBe(expected)
})
