import { workingColor } from '../../base/color.ts'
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
export function inkOn(fill: string, { text, surface }: Pick<ChartTheme, 'text' | 'surface'>): string {
  const level = (color: string): number => {
    const [red, green, blue] = workingColor(color, 'linear')
    return Math.log(0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05)
  }
  return Math.abs(level(text) - level(fill)) >= Math.abs(level(surface) - level(fill)) ? text : surface
}
