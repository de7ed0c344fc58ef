import { countChecker } from '../../../base/limits.ts'

/** docs/reference/godot-levels.md states the same figures. */
export const checkGodotCount = countChecker('the file', {
  /** A packed array is one value. */
  values: 10_000_000,
  'levels of nesting': 100,
  sections: 500_000,
})
