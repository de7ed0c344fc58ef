/** Checks a run against the limits given to `compare`, for use in CI. */
import { formatBytes, formatCount, formatMs, MIB } from '../base/units.ts'
import { profileLabel, profilesOf } from '../cost/profiles.ts'
import type { Result } from '../scene/result.ts'
import { allowanceMs, extraMs, fitOf } from './budget.ts'
import { baselineOf, type Check, type Run } from './run.ts'

export function memoryBytes({ estimated }: Result): number {
  return estimated.textureBytes + estimated.shadowMapBytes
}

function failuresOf(run: Run, result: Result, { ms, mib, draws }: Check['limits']): Check['failures'] {
  const failures: Check['failures'] = []
  const fail = (limit: Check['failures'][number]['limit'], words: string, gpus: string[] = []): void =>
    void failures.push({ result: result.id, limit, gpus, message: `${result.id} ${words}` })
  const profiles = profilesOf(run.preset)
  const phones = ([first, ...others]: { gpu: string }[]): string => {
    const label = profileLabel(profiles.find(({ id }) => id === first.gpu)!)
    return others.length === 0 ? label : `${label} and on ${others.length} more of the chosen phones`
  }
  const idsOf = (predictions: { gpu: string }[]): string[] => predictions.map(({ gpu }) => gpu)

  const refused = result.predictions.filter((prediction) => !prediction.supported)
  if (refused.length > 0) fail('support', `cannot be drawn on ${phones(refused)}. ${refused[0].reason}`, idsOf(refused))

  if (ms !== undefined) {
    const budget = { ...run.preset.budget, ms }
    const slow = result.predictions
      .filter((prediction) => prediction.supported)
      .filter((prediction) => fitOf(prediction, budget) !== 'fits')
      .sort((a, b) => extraMs(b).high - extraMs(a).high)
    const allowed = `over the ${allowanceMs(budget)} ms allowed`
    if (slow.length > 0)
      fail('ms', `is ${allowed} on ${phones(slow)}: it may add up to ${formatMs(extraMs(slow[0]).high)}.`, idsOf(slow))
  }

  const extraBytes = memoryBytes(result) - memoryBytes(baselineOf(run, result))
  if (mib !== undefined && extraBytes > mib * MIB)
    fail('mib', `is over the ${mib} MiB allowed: it adds ${formatBytes(extraBytes)}.`)

  const { drawCalls } = result.counted
  if (draws !== undefined && drawCalls > draws)
    fail('draws', `is over the ${draws} draw calls allowed: its frame has ${formatCount(drawCalls)}.`)
  return failures
}

/** Undefined where no limit is given. */
export function checkOf(run: Run, limits: Check['limits']): Check | undefined {
  if (Object.values(limits).every((limit) => limit === undefined)) return undefined
  return { limits, failures: run.results.flatMap((result) => failuresOf(run, result, limits)) }
}

export function checkHeadline({ limits: { ms, mib, draws }, failures }: Check): string {
  const limits = [
    ms !== undefined && `${ms} ms added`,
    mib !== undefined && `${mib} MiB added`,
    draws !== undefined && `${draws} draw calls`,
  ]
  return `The budget check ${failures.length > 0 ? 'failed' : 'passed'} (${limits.filter(Boolean).join(', ')}).`
}
