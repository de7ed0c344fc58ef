/** The one kind of bar chart: a row for each technique, with its name on the left and its figure on the right. */
import type { ChartConfiguration, ScaleOptions } from 'chart.js'
import type {} from 'chartjs-chart-error-bars'
import type { AnnotationOptions } from 'chartjs-plugin-annotation'
import type { Estimate } from '../../base/statistics.ts'
import type { ChartTheme } from './theme.ts'

export interface Bar {
  label: string
  color: string
  /** Null where there is no figure, and `text` says so. */
  value: number | null
  range?: Estimate
  /** A second part, drawn as an outline after `value`. */
  outlined?: number
  /** What `value` is made of, in the order of the chart's legend. */
  parts?: number[]
  text: string
  /** Lines for the row's tooltip. */
  details?: string[]
}

export type Legend = { label: string; color: string }[]

export interface Marker {
  value: number
  label: string
}

export type BarConfig = ChartConfiguration<'barWithErrorBars'>

/** A bar is truncated beyond this multiple of the median bar, or of the marker. */
const MAX_LENGTH_RATIO = { median: 10, marker: 5 }
/**
 * Positions in a chart with truncated bars, as shares of the axis: the end of the whole bars, the break marks, and the
 * shortest truncated bar.
 */
const CUT = { wholeBarsEnd: 0.7, slashes: [0.72, 0.76], shortest: 0.84 }
const MARKER_HEIGHT_PX = 15

function lengthOf({ value, outlined = 0 }: Bar): number {
  return (value ?? 0) + outlined
}

export interface Axis {
  end: number
  /** For each bar: null if it is drawn to scale, else the length that it is cut to. */
  cuts: (number | null)[]
}

/**
 * A bar far beyond the rest is cut and marked so, since it would flatten them. A logarithmic axis would show them all,
 * but it has no zero, and bars on it cannot be compared by length.
 */
export function barAxisOf(bars: Bar[], marker?: Marker): Axis {
  const lengths = bars.map(lengthOf)
  const rising = lengths.filter((length) => length > 0).sort((a, b) => a - b)
  const reachOf = (some: Bar[]): number => Math.max(0, ...some.map((bar) => bar.range?.high ?? lengthOf(bar)))
  // A marker far past every bar would flatten them just as well.
  const markerEnd = marker && marker.value <= reachOf(bars) * MAX_LENGTH_RATIO.median ? marker.value * 1.25 : 0
  const byMedian = rising[(rising.length - 1) >> 1] * MAX_LENGTH_RATIO.median
  const limit = marker ? Math.max(marker.value, rising[0]) * MAX_LENGTH_RATIO.marker : byMedian
  const longest = rising.at(-1) ?? 0
  // Truncating takes room from the other bars too, so it is done only for a bar over twice the limit.
  if (longest === 0 || longest <= limit * 2) {
    return { end: Math.max(markerEnd, reachOf(bars) * 1.03) || 1, cuts: bars.map(() => null) }
  }
  // With a marker, the axis is fitted to the whole bars and the marker. Without one it runs to the limit, so that small
  // bars look small.
  const wholeReach = Math.max(markerEnd, reachOf(bars.filter((bar) => lengthOf(bar) <= limit)))
  const end = (marker ? Math.min(limit, wholeReach) : limit) / CUT.wholeBarsEnd
  // Cut bars keep their order, so that two of them do not look alike.
  const shareOf = (length: number): number =>
    CUT.shortest + ((1 - CUT.shortest) * Math.log(length / limit)) / Math.log(longest / limit)
  return { end, cuts: lengths.map((length) => (length > limit ? end * shareOf(length) : null)) }
}

export function rowHeightPx(bars: Bar[]): number {
  return bars.length > 4 ? 18 : 22
}

export function barsHeightPx(bars: Bar[], marker?: Marker): number {
  return bars.length * rowHeightPx(bars) + (marker ? MARKER_HEIGHT_PX : 0)
}

function cutMarks({ end, cuts }: Axis, theme: ChartTheme): AnnotationOptions[] {
  return cuts.flatMap((cut, row) =>
    (cut === null ? [] : CUT.slashes).map((share) => ({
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

export function barConfig(bars: Bar[], theme: ChartTheme, marker?: Marker, legend?: Legend): BarConfig {
  const axis = barAxisOf(bars, marker)
  const { end } = axis
  const drawn = bars.map((bar, row): Bar => {
    const cut = axis.cuts[row]
    if (cut === null) return bar
    const value = Math.min(bar.value ?? 0, cut)
    return { ...bar, value, outlined: cut - value, range: undefined }
  })
  const start = Math.max(-end, Math.min(0, ...bars.map((bar) => bar.range?.low ?? 0)))
  const colors = bars.map(({ color }) => color)
  const textColumn = (position: 'left' | 'right', texts: string[], minWidthPx: number): ScaleOptions<'category'> => ({
    type: 'category',
    axis: 'y',
    position,
    offset: true,
    stacked: true,
    // Rows go by number, since two may have the same name.
    labels: bars.map((_, row) => String(row)),
    grid: { display: false, tickLength: 0 },
    border: { display: false },
    ticks: {
      callback: (_, row) => texts[row],
      autoSkip: false,
      crossAlign: position === 'left' ? 'far' : 'near',
      padding: position === 'left' ? 0 : 8,
      color: position === 'left' ? theme.quiet : theme.text,
      font: { family: theme.font, size: 11 },
    },
    // chart.js would clip a long figure to save room. The least width lines up charts that stand one above another.
    afterFit(scale) {
      scale.ctx.font = `11px ${theme.font}`
      scale.width = Math.max(minWidthPx, ...texts.map((text) => scale.ctx.measureText(text).width + 9))
      scale.paddingTop = scale.paddingBottom = 0
    },
  })
  const shape = { barThickness: rowHeightPx(bars) - 7, borderRadius: 2, borderSkipped: false as const }
  const point = (x: number | null, range?: Estimate): { x: number; xMin: number; xMax: number } =>
    ({ x, xMin: range?.low, xMax: range?.high }) as never
  // The parts of a cut bar keep their shares.
  const stacked = legend?.map(({ color }, part) => ({
    ...shape,
    borderRadius: 0,
    data: bars.map(({ value, parts }, row) => point(value && parts ? (parts[part] * drawn[row].value!) / value : null)),
    backgroundColor: color,
  }))
  return {
    type: 'barWithErrorBars',
    data: {
      labels: bars.map((_, row) => String(row)),
      datasets: stacked ?? [
        {
          ...shape,
          data: drawn.map(({ value, range }) => point(value, range)),
          backgroundColor: colors,
          errorBarColor: theme.text,
          errorBarWhiskerColor: theme.text,
          errorBarWhiskerRatio: 0.55,
        },
        {
          ...shape,
          data: drawn.map(({ outlined }) => point(outlined || null)),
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
      events: [],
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
        annotation: {
          clip: false,
          annotations: [
            {
              type: 'line',
              scaleID: 'x',
              value: 0,
              borderColor: start < 0 ? theme.quiet : theme.line,
              borderWidth: 1,
              drawTime: 'beforeDatasetsDraw',
            },
            ...cutMarks(axis, theme),
            ...(marker ? markerMarks(marker, end, theme) : []),
          ],
        },
      },
    },
  }
}
