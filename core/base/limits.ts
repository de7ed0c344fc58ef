import { InputError } from './errors.ts'
import { MIB } from './units.ts'

/** The most that one import may hold. docs/reference/inputs.md states the same figures. */
export const LIMITS = {
  sideTexels: 8192,
  totalTexels: 2 * 8192 * 8192,
  totalBytes: 2 ** 30,
  descriptorBytes: 16 * MIB,
  allDescriptorBytes: 128 * MIB,
  folderEntries: 20_000,
  pathCharacters: 1024,
  settingsBytes: 32 * MIB,
  tiers: 1024,
}

/** The keys appear as they are in the error message. */
const ATLAS_LIMITS = {
  frames: 50_000,
  /** Pages and loose images. */
  images: 10_000,
  'related sheets': 10_000,
  'animation steps': 500_000,
}

/** Returns a check against these limits. `at least` is for a count that was stopped early. */
export function countChecker<What extends string>(
  subject: string,
  limits: Record<What, number>,
): (what: What, count: number, how?: 'at least') => void {
  return (what, count, how) => {
    if (count <= limits[what]) return
    const [has, limit] = [count, limits[what]].map((value) => value.toLocaleString('en'))
    throw new InputError(`${subject} has ${how ? `${how} ` : ''}${has} ${what}; the limit is ${limit}`)
  }
}

export const checkAtlasCount = countChecker('the atlas', ATLAS_LIMITS)
