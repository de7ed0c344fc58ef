/** The one change that would cut a shadow's cost most, found by pricing the counted work as each change would leave it. */
import { predict } from '../cost/predict.ts'
import type { GpuProfile } from '../cost/profile.ts'
import { scaledPass } from '../cost/screen.ts'
import type { Work } from '../cost/support.ts'
import { isDepth } from '../frame/memory.ts'
import type { Storage } from '../frame/pass.ts'
import type { BatchWork, FetchWork, PassWork } from '../frame/work.ts'
import type { Conditions } from '../params/conditions.ts'
import { getParam } from '../preset/params.ts'
import { allowanceMs, extraMs } from './budget.ts'
import { casesOf } from './cases.ts'
import { baselineOf, type Estimate, type Result, type Run } from './run.ts'

export interface Advice {
  text: string
  patch: Record<string, unknown>
  /** What the shadow would then add to a frame. */
  extraMs: Estimate
}

interface Change {
  text: string
  patch: Record<string, unknown>
  conditions?: Partial<Conditions>
  pass?: (pass: PassWork) => PassWork
  storage?: (storage: Storage) => Storage
}

/** A smaller saving is lost in the estimate's range. */
const WORTHWHILE_SHARE = 0.1
/** No setting is worth changing for less of the budget than this. */
const LEAST_BUDGET_SHARE = 0.05

function eachBatch(change: (batch: BatchWork) => Partial<BatchWork>): (pass: PassWork) => PassWork {
  return (pass) => ({ ...pass, batches: pass.batches.map((batch) => ({ ...batch, ...change(batch) })) })
}

function withFetches(
  { fetches }: BatchWork,
  change: (fetch: FetchWork) => Partial<FetchWork>,
): Pick<BatchWork, 'fetches'> {
  return { fetches: fetches.map((fetch) => ({ ...fetch, ...change(fetch) })) }
}

function compression(format: Storage['format'], name: string): Change {
  return {
    text: `Compress the textures as ${name}`,
    patch: { 'texture.format': format },
    storage: (storage) => (isDepth(storage) ? storage : { ...storage, format }),
  }
}

/** A pass with its shadow maps filtered by this many times the taps. */
export function withTaps(kept: number): (pass: PassWork) => PassWork {
  const less = (all: number, filtering: number): number => all - filtering * (1 - kept)
  return eachBatch((batch) => {
    const { fragmentFlops: all, pcfFlops: pcf } = batch
    return {
      ...withFetches(batch, ({ storage, samples }) => (isDepth(storage) ? { samples: samples * kept } : {})),
      fragmentFlops: { fp32: less(all.fp32, pcf.fp32), fp16: less(all.fp16, pcf.fp16) },
      pcfFlops: { fp32: pcf.fp32 * kept, fp16: pcf.fp16 * kept },
    }
  })
}

function fewerTaps(from: number, to: number): Change {
  return {
    text: to === 1 ? 'Use hard shadows' : `Filter with ${to} taps in place of ${from}`,
    patch: { 'quality.taps': to },
    pass: withTaps(to / from),
  }
}

function smallerMaps(mapSize: number, localMapSize: number): Change {
  return {
    text: "Halve the shadow maps' sides",
    patch: { 'quality.mapSize': Math.floor(mapSize / 2), 'quality.localMapSize': Math.floor(localMapSize / 2) },
    pass: (pass) => (pass.target.colorBytes === 0 ? scaledPass(pass, 0.5) : pass),
  }
}

/** Those that apply to these settings. What they do to the work can be told without drawing it again. */
function changesFor(
  param: (path: string) => unknown,
  { technique, storages }: Result,
  { capabilities }: GpuProfile,
): Change[] {
  const [taps, mapSize, localMapSize] = ['taps', 'mapSize', 'localMapSize'].map((name) =>
    Number(param(`quality.${name}`)),
  )
  const hasMaps = storages.some(isDepth)
  const changes: (Change | false)[] = [
    param('texture.format') === 'rgba8' &&
      (capabilities.astc ? compression('astc4x4', 'ASTC 4×4') : compression('etc2', 'ETC2')),
    param('atlas.filter') === 'trilinear' && {
      text: 'Filter the atlas bilinearly',
      patch: { 'atlas.filter': 'bilinear' },
      pass: eachBatch((batch) => withFetches(batch, () => ({ trilinearSamples: 0 }))),
    },
    technique === 'two-draw' &&
      param('two-draw.order') === 'interleaved' && {
        text: 'Draw all shadows first',
        patch: { 'two-draw.order': 'shadows-first' },
        pass: (pass) => ({ ...pass, drawCalls: Math.min(pass.drawCalls, 2 * storages.length), materialChanges: 0 }),
      },
    hasMaps && taps > 1 && fewerTaps(taps, taps > 4 ? 4 : 1),
    hasMaps &&
      param('quality.engine') !== 'unity-builtin' &&
      Math.min(mapSize / 2, localMapSize) >= 256 &&
      smallerMaps(mapSize, localMapSize),
    param('phone.api') !== 'vulkan' && {
      text: 'Build for Vulkan',
      patch: { 'phone.api': 'vulkan' },
      conditions: { api: 'vulkan' },
    },
    param('phone.msaa') !== 1 && { text: 'Turn MSAA off', patch: { 'phone.msaa': 1 }, conditions: { msaa: 1 } },
    Number(param('phone.renderScale')) > 0.8 && {
      text: 'Draw at 80% of the screen',
      patch: { 'phone.renderScale': 0.8 },
      conditions: { renderScale: 0.8 },
    },
  ]
  return changes.filter((change) => change !== false)
}

function changed({ passes, storages }: Work, { pass = (same) => same, storage = (same) => same }: Change): Work {
  const restored = eachBatch((batch) => withFetches(batch, (fetch) => ({ storage: storage(fetch.storage) })))
  return { passes: passes.map(pass).map(restored), storages: storages.map(storage) }
}

/** Null where no single change saves a tenth of what the shadow adds, and a twentieth of the budget. */
export function adviceFor(run: Run, result: Result, profile: GpuProfile, budget = run.preset.budget): Advice | null {
  const { preset } = run
  const baseline = baselineOf(run, result)
  const now = predict(result, baseline, profile, preset.params.phone)
  if (!now.supported) return null
  const { params } = casesOf(preset).find(({ id }) => id === result.id) ?? preset
  let best: Advice | null = null
  const nowMs = extraMs(now).value
  let toBeatMs = nowMs - Math.max(nowMs * WORTHWHILE_SHARE, allowanceMs(budget) * LEAST_BUDGET_SHARE)
  for (const change of changesFor((path) => getParam({ ...preset, params }, path), result, profile)) {
    const conditions = { ...preset.params.phone, ...change.conditions }
    const then = predict(changed(result, change), changed(baseline, change), profile, conditions)
    if (!then.supported || extraMs(then).value >= toBeatMs) continue
    best = { text: change.text, patch: change.patch, extraMs: extraMs(then) }
    toBeatMs = best.extraMs.value
  }
  return best
}
