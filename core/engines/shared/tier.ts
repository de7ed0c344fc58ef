/** One quality tier of an engine's settings, as a patch to the `quality` parameters and where each value came from. */
import { z } from 'zod'
import { InputError } from '../../base/errors.ts'
import type { Finding } from '../../base/finding.ts'
import { LIMITS } from '../../base/limits.ts'
import { threeDigits } from '../../base/units.ts'
import { qualityParams, type Quality } from '../../params/quality.ts'

const PREFIX = 'quality.'

const tierValueSchema = z.strictObject({
  /** The parameter's path: `quality.cascades`. */
  key: z.string(),
  value: z.unknown(),
  basis: z.enum(['read', 'assumed']),
  /** The engine's own key and value, or the reason for the assumption. */
  note: z.string().optional(),
})

export function qualityOfPatch(patch: Record<string, unknown>): Partial<Quality> {
  return Object.fromEntries(Object.entries(patch).map(([path, value]) => [path.slice(PREFIX.length), value]))
}

export const tierSchema = z.strictObject({
  name: z.string().min(1),
  /** Android phones start on it. */
  android: z.boolean().default(false),
  /** The names of the files that it was read from, the one that defines it first. */
  files: z.array(z.string()).default([]),
  patch: z
    .record(z.string().startsWith(PREFIX), z.unknown())
    .refine((patch) => qualityParams.safeParse(qualityOfPatch(patch)).success, 'expected valid quality parameters'),
  values: z.array(tierValueSchema).default([]),
  /** The engine's own keys that bear on shadows, as they stand in the tier's file. Inherited ones are not copied in. */
  settings: z.record(z.string(), z.string()).default({}),
})

export type Tier = z.infer<typeof tierSchema>
export type TierValue = z.infer<typeof tierValueSchema>

/** A value and where it came from. */
export interface Sourced<Value> extends Omit<TierValue, 'key' | 'value'> {
  value: Value
}

export type SourcedQuality = { [Key in keyof Quality]?: Sourced<Quality[Key]> }

export function read<const Value>(value: Value, note: string): Sourced<Value> {
  return { value, basis: 'read', note }
}

export function assumed<const Value>(value: Value, note: string): Sourced<Value> {
  return { value, basis: 'assumed', note }
}

/** The tier with these values in place of its own, as when a level's sun has its own splits. */
export function withQuality(tier: Tier, quality: SourcedQuality): Tier {
  const given = Object.entries<Sourced<unknown> | undefined>(quality).flatMap(([key, sourced]): TierValue[] =>
    sourced ? [{ key: PREFIX + key, ...sourced }] : [],
  )
  return {
    ...tier,
    patch: { ...tier.patch, ...Object.fromEntries(given.map(({ key, value }) => [key, value])) },
    values: [...new Map([...tier.values, ...given].map((value) => [value.key, value])).values()],
  }
}

/** Builds the patch from the sourced values, so that every value in it is marked as read or assumed. */
export function tierOf(identity: Pick<Tier, 'name' | 'files' | 'settings'>, quality: SourcedQuality): Tier {
  return withQuality({ ...identity, android: false, patch: {}, values: [] }, quality)
}

export function valueWords(value: unknown): string {
  if (Array.isArray(value)) return value.map(valueWords).join('/')
  if (typeof value === 'number') return String(Number.isInteger(value) ? value : threeDigits(value))
  if (typeof value === 'boolean') return value ? 'on' : 'off'
  return typeof value === 'string' ? value : '-'
}

/** The tiers of some settings files. Android's default tier, if it is known, has `android` set. */
export interface ReadTiers {
  tiers: Tier[]
  findings: Finding[]
}

export const MAP_SIDES = { min: 16, max: 16_384 }

export const MAX_PIXEL_LIGHTS = 8

export const MAX_DISTANCE_METRES = 100_000

export function checkTierCount(count: number): void {
  if (count > LIMITS.tiers) throw new InputError(`there are ${count} tiers; the limit is ${LIMITS.tiers}`)
}
