/** The one kind of bar chart: a row for each technique, with its name on the left and its figure on the right. */
import type { ChartConfiguration, ScaleOptions } from 'chart.js'
import type {} from 'chartjs-chart-error-bars'
import type { AnnotationOptions } from 'chartjs-plugin-annotation'
import type { Estimate } from '../run/run.ts'
import { tooltipStyle, type ChartTheme } from './theme.ts'

export interface Bar {
  label: string
  color: string
  /** Null where there is no figure, and `text` says so. */
  value: number | null
  range?: Estimate
  /** A second part, drawn as an outline after `value`. */
  outlined?: number
  text: string
  /** More, for the tooltip. */
  details?: string[]
}

export interface Marker {
  value: number
  label: string
}

export type BarConfig = ChartConfiguration<'barWithErrorBars'>

/** The axis ends at this multiple of the middling bar, at the most. */
const LONGEST_RATIO = 6
const ROW_HEIGHT_PX = 18
const MARKER_HEIGHT_PX = 15

function lengthOf({ value, outlined = 0 }: Bar): number {
  return (value ?? 0) + outlined
}

/**
 * Where the axis ends. A bar far beyond the rest is cut and marked so, since it would flatten them. A logarithmic
 * axis would show them all, but it has no zero, and bars on it cannot be compared by length.
 */
export function axisEnd(bars: Bar[], marker?: Marker): number {
  const lengths = bars.map(lengthOf).filter((length) => length > 0)
  if (lengths.length === 0) return marker ? marker.value * 1.25 : 1
  const middling = lengths.sort((a, b) => a - b)[(lengths.length - 1) >> 1]
  const ends = bars.map((bar) => Math.max(lengthOf(bar), bar.range?.high ?? 0))
  const longest = Math.max(...ends)
  // A marker far past every bar would flatten them just as well.
  const markerEnd = marker && marker.value <= longest * LONGEST_RATIO ? marker.value * 1.25 : 0
  const limit = Math.max(middling * LONGEST_RATIO, markerEnd)
  const whole = Math.max(...ends.filter((_, index) => lengthOf(bars[index]) <= limit))
  const anyCut = lengths.some((length) => length > limit)
  return Math.max(markerEnd, anyCut ? Math.min(limit, Math.max(whole, markerEnd) * 2) : whole * 1.03)
}

export function barsHeightPx(bars: Bar[], marker?: Marker): number {
  return bars.length * ROW_HEIGHT_PX + (marker ? MARKER_HEIGHT_PX : 0)
}

function cutMarks(bars: Bar[], end: number, theme: ChartTheme): AnnotationOptions[] {
  return bars.flatMap((bar, row) =>
    (lengthOf(bar) > end ? [0.86, 0.9] : []).map((share) => ({
      type: 'line',
      xMin: end * share,
      xMax: end * (share + 0.03),
      yMin: row + 0.45,
      yMax: row - 0.45,
      borderColor: theme.surface,
      borderWidth: 2.5,
    })),
  )
}

function markerMarks({ value, label }: Marker, end: number, theme: ChartTheme): AnnotationOptions[] {
  const inView = value <= end
  const text: AnnotationOptions = {
    type: 'label',
    content: inView ? label : `${label} →`,
    xValue: Math.min(value, end),
    yValue: -0.5,
    position: { x: 'center', y: 'end' },
    padding: 2,
    color: theme.text,
    font: { family: theme.font, size: 10 },
  }
  const line: AnnotationOptions = {
    type: 'line',
    scaleID: 'x',
    value,
    borderColor: theme.text,
    borderWidth: 1,
    borderDash: [3, 3],
  }
  return inView ? [line, text] : [text]
}

export function barConfig(bars: Bar[], theme: ChartTheme, marker?: Marker): BarConfig {
  const end = axisEnd(bars, marker)
  const start = Math.max(-end, Math.min(0, ...bars.map((bar) => bar.range?.low ?? 0)))
  const colors = bars.map(({ color }) => color)
  const textColumn = (position: 'left' | 'right', texts: string[], leastWidthPx: number): ScaleOptions<'category'> => ({
    type: 'category',
    axis: 'y',
    position,
    offset: true,
    stacked: true,
    // Rows go by number, since two may have the same name.
    labels: bars.map((_, row) => String(row)),
    grid: { display: false, tickLength: 0 },
    border: { display: position === 'left', color: theme.line },
    ticks: {
      callback: (_, row) => texts[row],
      autoSkip: false,
      crossAlign: position === 'left' ? 'far' : 'near',
      padding: position === 'left' ? 0 : 8,
      color: position === 'left' ? theme.quiet : theme.text,
      font: { family: theme.font, size: 11 },
    },
    // Charts that stand one above another line up.
    afterFit(scale) {
      scale.width = Math.max(scale.width, leastWidthPx)
      scale.paddingTop = scale.paddingBottom = 0
    },
  })
  const shape = { barThickness: 11, borderRadius: 2, borderSkipped: false as const }
  const point = (x: number | null, range?: Estimate): { x: number; xMin: number; xMax: number } =>
    ({ x, xMin: range?.low, xMax: range?.high }) as never
  return {
    type: 'barWithErrorBars',
    data: {
      labels: bars.map((_, row) => String(row)),
      datasets: [
        {
          ...shape,
          data: bars.map((bar) => point(bar.value, lengthOf(bar) > end ? undefined : bar.range)),
          backgroundColor: colors,
          errorBarColor: theme.text,
          errorBarWhiskerColor: theme.text,
          errorBarWhiskerRatio: 0.55,
        },
        {
          ...shape,
          data: bars.map(({ outlined }) => point(outlined || null)),
          backgroundColor: colors.map((color) => `${color}33`),
          borderColor: colors,
          borderWidth: 1,
        },
      ],
    },
    options: {
      indexAxis: 'y',
      animation: false,
      maintainAspectRatio: false,
      layout: { autoPadding: false, padding: { top: marker ? MARKER_HEIGHT_PX : 0 } },
      interaction: { mode: 'index', axis: 'y', intersect: false },
      scales: {
        x: { type: 'linear', display: false, stacked: true, min: start, max: end },
        y: textColumn(
          'left',
          bars.map(({ label }) => label),
          104,
        ),
        figures: textColumn(
          'right',
          bars.map(({ text }) => text),
          128,
        ),
      },
      plugins: {
        tooltip: {
          ...tooltipStyle(theme),
          filter: ({ datasetIndex, dataIndex }) => datasetIndex === 0 && bars[dataIndex].details !== undefined,
          callbacks: { title: () => '', label: ({ dataIndex }) => bars[dataIndex].details },
        },
        annotation: {
          clip: false,
          annotations: [...cutMarks(bars, end, theme), ...(marker ? markerMarks(marker, end, theme) : [])],
        },
      },
    },
  }
}
