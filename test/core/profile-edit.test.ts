import { expect, test } from 'vitest'
import { copyOf, distinctFrom, EDITED, sourceOf, withField, withRangeEnd } from '../../core/cost/profile-edit.ts'
import { builtInProfiles } from '../../core/cost/profiles.ts'

const profile = builtInProfiles.find(({ sources }) => sources['rates.fill'].basis === 'derived')!

test('a new best guess takes its range along, and loses its source', () => {
  const { value, low, high } = profile.rates.fill
  const edited = withRangeEnd(profile, 'rates.fill', 'value', value * 2)
  expect(edited.rates.fill.low / low).toBeCloseTo(2, 1)
  expect(edited.rates.fill.high / high).toBeCloseTo(2, 1)
  expect(sourceOf(edited, 'rates.fill')).toEqual(EDITED)
  expect(sourceOf(edited, 'rates.texture')).toEqual(profile.sources['rates.texture'])
})

test('no phone is faster when hot, and no figure is zero or text', () => {
  expect(withRangeEnd(profile, 'sustained', 'value', 1).sustained.high).toBe(1)
  expect(() => withRangeEnd(profile, 'sustained', 'value', 65)).toThrow('up to 1')
  for (const typed of [0, 'fast']) expect(() => withRangeEnd(profile, 'rates.fill', 'low', typed)).toThrow('above 0')
  expect(() => withField(profile, 'capabilities.maxTextureSize', -1)).toThrow('maxTextureSize')
})

test('a second copy replaces nothing', () => {
  const copy = copyOf(profile)
  expect(distinctFrom([profile], copy)).toBe(copy)
  expect(distinctFrom([copy, distinctFrom([copy], copy)], copy).id).toBe(`${copy.id}-3`)
})
