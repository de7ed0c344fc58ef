/** Each pass's and each light's part of a frame's predicted GPU time, from predictions for parts of the frame. */
import { groupBy, sum } from '../base/lists.ts'
import { bestGuessMs, predict } from '../cost/predict.ts'
import type { GpuProfile } from '../cost/profile.ts'
import type { FrameWork } from '../cost/support.ts'
import { sumCounts, type BatchWork, type PassWork } from '../frame/work.ts'
import type { Conditions } from '../params/conditions.ts'

export interface Share {
  /** A pass's name or a light's id. Null for the work that belongs to no light. */
  name: string | null
  ms: number
  /** Of the frame, from 0 to 1. */
  fraction: number
}

export interface LightShare extends Share {
  /** The part of `ms` that is more than the light costs with no shadow. */
  shadowMs: number
}

/** The passes add up to the frame, and so do the lights. */
export interface Shares {
  frameMs: number
  passes: Share[]
  lights: LightShare[]
}

export const SHARING_RULE =
  'A light has its shadow map and the draws that it lights for each pixel. A draw for several lights is split evenly ' +
  "among them, and the first light's draw includes the surface's own colour and its vertex lights."

type MsByName = Map<string | null, number>

function add(msByName: MsByName, name: string | null, ms: number): void {
  msByName.set(name, (msByName.get(name) ?? 0) + ms)
}

/**
 * Work overlaps on a GPU, so parts that are priced alone add up to more than the whole. This scales them to match it.
 */
function scaledTo(wholeMs: number, msByName: MsByName): MsByName {
  const total = sum(msByName.values())
  return new Map([...msByName].map(([name, ms]) => [name, total > 0 ? (ms * wholeMs) / total : 0]))
}

function msByPassAndLight(
  { passes }: FrameWork,
  profile: GpuProfile,
  conditions?: Conditions,
): { passes: MsByName; lights: MsByName } {
  const msOf = (some: PassWork[]): number => bestGuessMs(some, profile, conditions)
  const [byPass, byLight]: MsByName[] = [new Map(), new Map()]
  for (const pass of passes) {
    const only = (batches: BatchWork[]): PassWork[] => [{ ...pass, ...sumCounts(batches), batches }]
    const groups = groupBy(pass.batches, ({ lights }) => JSON.stringify(lights))
    const [passMs, emptyMs] = [msOf([pass]), msOf(only([]))]
    const within: MsByName = new Map()
    for (const batches of groups.values()) {
      const names = batches[0].lights.length > 0 ? batches[0].lights : [null]
      const ms = Math.max(0, msOf(only(batches)) - emptyMs)
      for (const name of names) add(within, name, ms / names.length)
    }
    // Clearing and storing a shadow map is charged to its lights. For the screen it is charged to no light.
    const owners = pass.target.colorBytes === 0 && within.size > 0 ? [...within.keys()] : [null]
    for (const name of owners) add(within, name, emptyMs / owners.length)
    for (const [name, ms] of scaledTo(passMs, within)) add(byLight, name, ms)
    add(byPass, pass.name, passMs)
  }
  const frameMs = msOf(passes)
  return { passes: scaledTo(frameMs, byPass), lights: scaledTo(frameMs, byLight) }
}

/**
 * Splitting a draw evenly charges lights with no shadow map for the others' lookups. This moves that cost to the lights
 * that have maps.
 */
function chargedToMaps(own: MsByName, bare: MsByName, passes: PassWork[]): MsByName {
  const maps = passes.filter(({ target }) => target.colorBytes === 0)
  const mapped = new Set(maps.flatMap(({ batches }) => batches.flatMap(({ lights }) => lights)))
  const result = new Map(own)
  let handedBack = 0
  for (const [name, ms] of own) {
    const surplus = ms - (bare.get(name) ?? ms)
    if (name === null || mapped.has(name) || mapped.size === 0 || surplus <= 0) continue
    add(result, name, -surplus)
    handedBack += surplus
  }
  for (const light of mapped) add(result, light, handedBack / mapped.size)
  return result
}

/** Null where the phone cannot draw the frame. Passes are in drawing order, and lights costliest first. */
export function sharesOf(
  work: FrameWork,
  baseline: FrameWork,
  profile: GpuProfile,
  conditions?: Conditions,
): Shares | null {
  const prediction = predict(work, baseline, profile, conditions)
  if (!prediction.supported) return null
  const frameMs = prediction.gpuMs.value
  const [own, bare] = [msByPassAndLight(work, profile, conditions), msByPassAndLight(baseline, profile, conditions)]
  const shareOf = ([name, ms]: [string | null, number]): Share => ({
    name,
    ms,
    fraction: frameMs > 0 ? ms / frameMs : 0,
  })
  const lights = [...chargedToMaps(own.lights, bare.lights, work.passes)]
    .map(shareOf)
    .filter(({ name, ms }) => name !== null || ms > 0)
    .map((share) => ({
      ...share,
      shadowMs:
        share.name === null ? 0 : Math.max(0, Number((share.ms - (bare.lights.get(share.name) ?? 0)).toFixed(9))),
    }))
    .sort((a, b) => Number(a.name === null) - Number(b.name === null) || b.ms - a.ms)
  return { frameMs, passes: [...own.passes].map(shareOf), lights }
}
