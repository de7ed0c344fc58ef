import { luminanceOf, workingColor } from '../../base/color.ts'
import type { Fit } from '../../run/budget.ts'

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

/** The text's colour or the surface's, whichever has more contrast with `fill` by WCAG 2's measure. */
export function textColorOn(fill: string, { text, surface }: Pick<ChartTheme, 'text' | 'surface'>): string {
  const level = (color: string): number => Math.log(luminanceOf(workingColor(color, 'linear')) + 0.05)
  return Math.abs(level(text) - level(fill)) >= Math.abs(level(surface) - level(fill)) ? text : surface
}
