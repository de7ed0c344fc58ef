/** Cost against looks. Each point carries its technique and settings, so that a click can apply it. */
import type { ChartConfiguration, ScaleOptions } from 'chart.js'
import type {} from 'chartjs-chart-error-bars'
import type { AnnotationOptions } from 'chartjs-plugin-annotation'
import type { Estimate } from '../../base/statistics.ts'
import { formatExtra } from '../../base/units.ts'
import type { GpuProfile } from '../../cost/profile.ts'
import type { Preset } from '../../preset/preset.ts'
import { techniqueOf } from '../../preset/scene-kinds.ts'
import { extraMs, fitOf } from '../../run/budget.ts'
import { hasShadowsOff, tiersOf } from '../../run/cases.ts'
import { formatLooks } from '../../run/looks-score.ts'
import { predictIn, type Run } from '../../run/run.ts'
import { BASELINE } from '../../techniques/shared/technique.ts'
import type { Choice } from '../tune/choice.ts'
import type { Tuned } from '../tune/tune.ts'
import { choiceWords } from '../tune/words.ts'
import { legendOf } from './legend.ts'
import type { ChartTheme } from './theme.ts'

export interface LooksPoint extends Choice {
  /** The tier that it was priced under, where it is one of several. */
  tier?: string
  label: string
  looks: number
  extraMs: Estimate
  fits: boolean
  /** Drawn larger. */
  best: boolean
}

export interface PlottedPoint extends LooksPoint {
  x: number
  xMin: number
  xMax: number
  y: number
}

export type FrontierConfig = ChartConfiguration<'scatterWithErrorBars', PlottedPoint[]>

/**
 * Costs differ a hundredfold, so their axis is logarithmic, and what costs less than this share of the budget sits at
 * its start.
 */
const MIN_BUDGET_SHARE = 0.01

export function tunedPoints(preset: Preset, { frontier, others, best }: Tuned): LooksPoint[] {
  return [...frontier, ...others].map((point) => {
    const { technique, patch, looks, extraMs: extra, fits } = point
    const isBest = fits && looks === best?.looks && extra.high === best.extraMs.high
    return { technique, patch, looks, extraMs: extra, fits, label: choiceWords(preset, point), best: isBest }
  })
}

/** A comparison's scored results on one phone. A tier's point carries the tier's settings. */
export function runPoints(run: Run, profile: GpuProfile, budget = run.preset.budget): LooksPoint[] {
  const { preset } = run
  return run.results.flatMap((result) => {
    const { technique, looks, tier } = result
    const prediction = predictIn(run, result, profile)
    if (looks === null || !prediction.supported || technique === BASELINE || hasShadowsOff(run, result)) return []
    const settings = Object.entries(tiersOf(preset).find(({ name }) => name === tier)?.patch ?? {})
    return {
      technique,
      tier,
      patch: Object.fromEntries(
        settings.filter(([path]) => path.startsWith('quality.') && !preset.overrides.includes(path)),
      ),
      label: legendOf(preset, result).title,
      looks,
      extraMs: extraMs(prediction),
      fits: fitOf(prediction, budget) === 'fits',
      best: false,
    }
  })
}

/** The lines of the Pareto frontier, joining each point that looks better than every cheaper one. */
function frontierLines(points: PlottedPoint[], color: string): AnnotationOptions[] {
  const rising: PlottedPoint[] = []
  for (const point of [...points].sort((a, b) => a.x - b.x || b.y - a.y)) {
    if (point.y > (rising.at(-1)?.y ?? -1)) rising.push(point)
  }
  return rising.slice(1).map(({ x, y }, i) => ({
    type: 'line',
    xMin: rising[i].x,
    yMin: rising[i].y,
    xMax: x,
    yMax: y,
    borderColor: color,
    borderWidth: 1.5,
    drawTime: 'beforeDatasetsDraw',
  }))
}

/** A point that fits is filled. Its whisker is its 80% range, all of which must lie left of the budget line. */
export function frontierConfig(
  { scene }: Pick<Preset, 'scene'>,
  points: LooksPoint[],
  budgetMs: number,
  theme: ChartTheme,
  onPick?: (point: LooksPoint) => void,
): FrontierConfig {
  // A frame with no headroom leaves a budget of nothing, which has no logarithm.
  const lineMs = Math.max(budgetMs, 0.01)
  const onAxis = (ms: number): number => Math.max(ms, lineMs * MIN_BUDGET_SHARE)
  const data = points.map((point): PlottedPoint => {
    const { value, low, high } = point.extraMs
    return { ...point, x: onAxis(value), xMin: onAxis(low), xMax: onAxis(high), y: 100 * point.looks }
  })
  const colors = points.map(({ technique }) => techniqueOf(scene, technique).color)
  // The error-bar plugin reads these option names, although its types declare only `pointRadius` and the like.
  const sizes = { radius: points.map(({ best }) => (best ? 7 : 4.5)), hoverRadius: 8, hitRadius: 6 }
  const font = { family: theme.font, size: 11 }
  const scale = (text: string): Pick<ScaleOptions<'linear'>, 'title' | 'grid' | 'border'> => ({
    title: { display: true, text, color: theme.quiet, font },
    grid: { color: theme.line },
    border: { display: false },
  })
  const isRound = (ms: number): boolean => /^[125]e/.test(Number(ms.toPrecision(6)).toExponential())
  return {
    type: 'scatterWithErrorBars',
    data: {
      datasets: [
        {
          data,
          ...sizes,
          borderWidth: 2,
          borderColor: colors,
          backgroundColor: points.map(({ fits }, i) => (fits ? colors[i] : theme.surface)),
          errorBarColor: colors,
          errorBarWhiskerColor: colors,
          errorBarWhiskerSize: 7,
          clip: false,
        },
      ],
    },
    options: {
      animation: false,
      maintainAspectRatio: false,
      layout: { padding: { top: 10, right: 10 } },
      onClick: (_, [hit]) => hit && onPick?.(points[hit.index]),
      scales: {
        x: {
          type: 'logarithmic',
          ...scale('Estimated extra over no shadow, ms'),
          grid: { display: false },
          min: Math.min(lineMs, ...data.map(({ xMin }) => xMin)) / 1.3,
          max: Math.max(lineMs, ...data.map(({ xMax }) => xMax)) * 1.3,
          ticks: {
            color: theme.quiet,
            font,
            autoSkip: false,
            maxRotation: 0,
            callback: (ms) => (isRound(Number(ms)) ? String(Number(Number(ms).toPrecision(1))) : ''),
          },
        },
        y: {
          type: 'linear',
          ...scale('Looks'),
          min: Math.max(0, 10 * Math.floor(Math.min(100, ...data.map(({ y }) => y)) / 10 - 0.5)),
          max: 100,
          ticks: { color: theme.quiet, font, maxTicksLimit: 6, callback: (percent) => `${percent}%` },
        },
      },
      plugins: {
        tooltip: {
          displayColors: false,
          callbacks: {
            title: ([{ dataIndex }]) => points[dataIndex].label,
            label: ({ dataIndex }) =>
              `Looks ${formatLooks(points[dataIndex].looks)}, ${formatExtra(points[dataIndex].extraMs)}`,
          },
        },
        annotation: {
          annotations: [
            ...frontierLines(data, theme.line),
            {
              type: 'line',
              scaleID: 'x',
              value: lineMs,
              borderColor: theme.text,
              borderWidth: 1,
              borderDash: [3, 3],
              label: {
                display: true,
                content: `${budgetMs} ms budget`,
                position: 'end',
                color: theme.text,
                backgroundColor: theme.surface,
                font: { ...font, size: 10, weight: 'normal' },
                padding: 2,
              },
            },
          ],
        },
      },
    },
  }
}
