import type { Fit } from '../run/budget.ts'

/** A canvas cannot read a style sheet, so whoever shows a chart hands it the page's colours, as `#rrggbb`. */
export interface ChartTheme {
  font: string
  text: string
  quiet: string
  line: string
  /** What lies behind the chart. */
  surface: string
  fit: Record<Exclude<Fit, 'baseline'>, string>
}
