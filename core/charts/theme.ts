import type { Fit } from '../run/verdict.ts'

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

export function tooltipStyle(theme: ChartTheme): Record<string, unknown> {
  const font = { family: theme.font, size: 11 }
  return {
    backgroundColor: theme.surface,
    borderColor: theme.quiet,
    borderWidth: 1,
    titleColor: theme.text,
    bodyColor: theme.text,
    titleFont: font,
    bodyFont: font,
    displayColors: false,
    padding: 8,
  }
}
