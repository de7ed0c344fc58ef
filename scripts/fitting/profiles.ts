/** The built-in profiles: fitted rates, beside what each spec sheet says. */
import type { Estimate } from '../../core/base/statistics.ts'
import { threeDigits } from '../../core/base/units.ts'
import type { FigureSource } from '../../core/cost/profile.ts'
import specs from '../../presets/gpus/specs.json'
import { FITTED_RATES, MEASUREMENTS, PART_OF, peaksOf, type Chip, type FittedRate } from './published.ts'
import { fitRates, type RateFit } from './rates.ts'
import { capabilitiesOf, varyingRateOf, workloadOf } from './workload.ts'

type Spec = (typeof specs.gpus)[number]

/** The range of a figure that nobody has measured, as a factor either way. It is chosen, not fitted. */
const UNMEASURED_SPREAD = 2
/** The range around the sustained speed, since phones with one chip differ in cooling. It is chosen, not fitted. */
const SUSTAINED_MARGIN = { published: 0.1, estimate: 0.15 }

function unmeasured(value: number): Estimate {
  return {
    value: threeDigits(value),
    low: threeDigits(value / UNMEASURED_SPREAD),
    high: threeDigits(value * UNMEASURED_SPREAD),
  }
}

function sustainedOf({ sustained: { value, source } }: Spec): Estimate {
  const margin = SUSTAINED_MARGIN[source === 'estimate' ? 'estimate' : 'published']
  return { value, low: threeDigits(value - margin), high: threeDigits(Math.min(1, value + margin)) }
}

function rateSource(chip: Chip, rate: FittedRate, value: number, fit: RateFit): FigureSource {
  const peak = peaksOf(chip)[rate]
  const evidence = fit.evidenceFor(PART_OF[rate])
  const own = evidence.includes(chip)
  const inFamily = evidence.filter((other) => other !== chip && other.family === chip.family).length
  const nearest = [own && 'this one', inFamily > 0 && `${inFamily} of its family`].filter(Boolean).join(' and ')
  const whole = rate === 'triangles' ? 'one a clock' : `peak (${[...new Set(peak.sources)].join(', ')})`
  const percent = Number(((100 * value) / peak.value).toPrecision(2))
  return {
    basis: own || !peak.sources.includes('estimate') ? 'derived' : 'estimate',
    note: `${percent}% of ${whole}; fitted to ${evidence.length} GPUs, with ${nearest || 'none of its family'}`,
  }
}

/**
 * Sources are kept short, since every run record embeds its profiles: each is a key of specs.json, and estimates are
 * not listed.
 */
function profileOf(spec: Spec, fit: RateFit): object {
  const { id, name, soc, devices, year, screen, ramMiB, sustained, capabilities } = spec
  const rates = fit.ratesOf(spec)
  const figures = [
    { path: 'sustained', ...sustained },
    ...Object.entries(capabilities).map(([key, { source }]) => ({ path: `capabilities.${key}`, source })),
  ]
  return {
    version: 1,
    id,
    name,
    soc,
    devices,
    year,
    screen,
    ramMiB,
    rates: { ...rates, varyings: unmeasured(varyingRateOf(spec)) },
    drawMicroseconds: unmeasured(spec.drawMicroseconds),
    sustained: sustainedOf(spec),
    capabilities: capabilitiesOf(spec),
    sources: Object.fromEntries([
      ...FITTED_RATES.map((rate) => [`rates.${rate}`, rateSource(spec, rate, rates[rate].value, fit)]),
      ...figures
        .filter(({ source }) => source !== 'estimate')
        .map(({ path, source }) => [path, { basis: 'published', note: source }]),
    ]),
  }
}

/** Newest first, and without the fields that the format has defaults for. */
export function fitProfiles(): object[] {
  const fit = fitRates(MEASUREMENTS.map(workloadOf))
  return specs.gpus.toSorted((a, b) => b.year - a.year).map((spec) => profileOf(spec, fit))
}
