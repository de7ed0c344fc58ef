/** Every phone against every shadow technique: what it adds, and whether that fits. */
import type { ChartConfiguration, Plugin, ScaleOptions } from 'chart.js'
import type { MatrixElement } from 'chartjs-chart-matrix'
import { formatExtra } from '../../base/units.ts'
import { BOTTLENECK_WORDS } from '../../cost/predict.ts'
import type { GpuProfile } from '../../cost/profile.ts'
import { profileLabel } from '../../cost/profiles.ts'
import type { Preset } from '../../preset/preset.ts'
import { extraMs, fitOf } from '../../run/budget.ts'
import { hasShadowsOff } from '../../run/cases.ts'
import { predictIn, type Run } from '../../run/run.ts'
import type { Prediction } from '../../scene/result.ts'
import { isBaseline } from '../../techniques/shared/technique.ts'
import { legendOf, type LegendEntry } from './legend.ts'
import { textColorOn, type ChartTheme } from './theme.ts'

type CellFit = keyof ChartTheme['fit']

export const FIT_WORDS: Record<CellFit, string> = {
  fits: 'Fits',
  tight: 'Tight',
  over: 'Over',
  unsupported: 'Cannot run',
}

export interface HeatMap {
  phones: GpuProfile[]
  techniques: LegendEntry[]
  /** By technique: a tier that draws no shadow. */
  shadowsOff: boolean[]
  /** By technique, then by phone. */
  predictions: Prediction[][]
}

export interface HeatCell {
  /** The phone's column and the technique's row. */
  x: number
  y: number
  fit: CellFit
  text: string
  details: string[]
}

export type HeatMapConfig = ChartConfiguration<'matrix', HeatCell[]>

/** Predicts every cell. This is the slow part, and depends on neither the budget nor the chosen phone. */
export function heatMapOf(run: Run, phones: GpuProfile[]): HeatMap {
  const results = run.results.filter((result) => !isBaseline(result))
  return {
    phones,
    techniques: results.map((result) => legendOf(run.preset, result)),
    shadowsOff: results.map((result) => hasShadowsOff(run, result)),
    predictions: results.map((result) => phones.map((phone) => predictIn(run, result, phone))),
  }
}

/** Milliseconds in three or four characters. */
function cellText(ms: number): string {
  if (ms >= 999.5) return `${Math.round(ms / 1000)} s`
  if (ms > 0 && ms < 0.05) return '<0.1'
  return Math.abs(ms) >= 9.95 ? ms.toFixed(0) : (Math.round(ms * 10) / 10).toFixed(1)
}

/** A measured GPU's name can be a sentence long, and would run off the chart. */
function columnName({ devices, name }: GpuProfile): string {
  return (devices.at(0) ?? name).replace(/^(.{15}).{2,}$/u, '$1…')
}

export function heatCells({ predictions, shadowsOff }: HeatMap, budget: Preset['budget']): HeatCell[] {
  return predictions.flatMap((row, y) =>
    row.map((prediction, x): HeatCell => {
      const fit = fitOf(prediction, budget) as CellFit
      if (!prediction.supported)
        return { x, y, fit, text: '×', details: prediction.reason.match(/\S.{0,60}(?=\s|$)/g) ?? [] }
      if (shadowsOff[y]) return { x, y, fit, text: 'off', details: ['Shadows are off'] }
      const extra = extraMs(prediction)
      const details = [
        `${FIT_WORDS[fit]}: ${formatExtra(extra)}`,
        `Held back by ${BOTTLENECK_WORDS[prediction.bottleneck]}`,
      ]
      return { x, y, fit, text: cellText(extra.value), details }
    }),
  )
}

/** Writes each cell's figure, so that the map reads without its colours. */
function cellLabels(theme: ChartTheme): Plugin<'matrix'> {
  return {
    id: 'cell-labels',
    afterDatasetsDraw(chart) {
      const { ctx } = chart
      const cells = chart.data.datasets[0].data as unknown as HeatCell[]
      ctx.save()
      Object.assign(ctx, { font: `10px ${theme.font}`, textAlign: 'center', textBaseline: 'middle' })
      chart.getDatasetMeta(0).data.forEach((element, index) => {
        const { fit, text } = cells[index]
        const { x, y } = (element as unknown as MatrixElement).getCenterPoint()
        ctx.fillStyle = fit === 'unsupported' ? theme.quiet : textColorOn(theme.fit[fit], theme)
        ctx.fillText(text, x, y + 0.5)
      })
      ctx.restore()
    },
  }
}

export function heatMapConfig(
  map: HeatMap,
  chosen: GpuProfile,
  budget: Preset['budget'],
  theme: ChartTheme,
): HeatMapConfig {
  const { phones, techniques } = map
  const cells = heatCells(map, budget)
  const font = { family: theme.font, size: 11 }
  const column = phones.findIndex(({ id }) => id === chosen.id)
  const axis = (names: string[], ticks: ScaleOptions<'linear'>['ticks']): ScaleOptions<'linear'> => ({
    type: 'linear',
    offset: false,
    min: -0.5,
    max: names.length - 0.5,
    grid: { display: false, tickLength: 0 },
    border: { display: false },
    afterBuildTicks: (scale) => (scale.ticks = names.map((_, value) => ({ value }))),
    ticks: { callback: (_, index) => names[index], autoSkip: false, ...ticks },
  })
  return {
    type: 'matrix',
    plugins: [cellLabels(theme)],
    data: {
      datasets: [
        {
          data: cells,
          backgroundColor: cells.map(({ fit }) => theme.fit[fit]),
          borderRadius: 2,
          width: ({ chart }) => (chart.chartArea?.width ?? 0) / phones.length - 2,
          height: ({ chart }) => (chart.chartArea?.height ?? 0) / techniques.length - 2,
        },
      ],
    },
    options: {
      animation: false,
      maintainAspectRatio: false,
      layout: { autoPadding: false, padding: { top: 2, right: 2 } },
      scales: {
        x: {
          ...axis(phones.map(columnName), {
            minRotation: 35,
            maxRotation: 35,
            padding: 4,
            color: phones.map((_, index) => (index === column ? theme.text : theme.quiet)),
            font: { family: theme.font, size: 10 },
          }),
          position: 'bottom',
        },
        y: axis(
          techniques.map(({ title }) => title),
          { padding: 6, color: theme.text, font },
        ),
      },
      plugins: {
        tooltip: {
          backgroundColor: theme.surface,
          borderColor: theme.quiet,
          borderWidth: 1,
          titleColor: theme.text,
          bodyColor: theme.text,
          titleFont: font,
          bodyFont: font,
          displayColors: false,
          padding: 8,
          callbacks: {
            title([{ dataIndex }]) {
              const { x, y } = cells[dataIndex]
              return `${techniques[y].title} on ${profileLabel(phones[x])}`
            },
            label: ({ dataIndex }) => cells[dataIndex].details,
          },
        },
        annotation: {
          clip: false,
          annotations: [
            {
              type: 'box',
              display: column >= 0,
              xMin: column - 0.5,
              xMax: column + 0.5,
              backgroundColor: 'transparent',
              borderColor: theme.text,
              borderWidth: 1.5,
              borderRadius: 3,
            },
          ],
        },
      },
    },
  }
}
