/** Shows a chart.js configuration. */
import { CategoryScale, Chart, LinearScale, Tooltip, type ChartConfiguration } from 'chart.js'
import { BarWithErrorBar, BarWithErrorBarsController } from 'chartjs-chart-error-bars'
import { MatrixController, MatrixElement } from 'chartjs-chart-matrix'
import annotation from 'chartjs-plugin-annotation'
import type { CanvasHTMLAttributes, VNode } from 'preact'
import { useEffect, useRef } from 'preact/hooks'
import type { BarConfig } from '../../../core/charts/bars.ts'
import type { HeatMapConfig } from '../../../core/charts/heat-map.ts'
import type { ChartTheme } from '../../../core/charts/theme.ts'

Chart.register(BarWithErrorBarsController, BarWithErrorBar, MatrixController, MatrixElement)
Chart.register(CategoryScale, LinearScale, Tooltip, annotation)

/** The style sheet's colours, so that they are declared only there. */
export function pageTheme(): ChartTheme {
  const style = getComputedStyle(document.documentElement)
  const read = (name: string): string => style.getPropertyValue(`--${name}`).trim()
  return {
    font: style.fontFamily,
    text: read('text'),
    quiet: read('quiet'),
    line: read('line'),
    surface: read('panel'),
    fit: { fits: read('fits'), tight: read('tight'), over: read('over'), unsupported: read('unsupported') },
  }
}

interface ChartViewProps extends CanvasHTMLAttributes<HTMLCanvasElement> {
  config: BarConfig | HeatMapConfig
  /** Absent: as tall as its parent. */
  heightPx?: number
}

export function ChartView({ config, heightPx, ...attributes }: ChartViewProps): VNode {
  const canvas = useRef<HTMLCanvasElement>(null)
  const chart = useRef<Chart | null>(null)
  useEffect(() => {
    const { data, options } = config as ChartConfiguration
    if (chart.current) Object.assign(chart.current, { data, options }).update()
    else chart.current = new Chart(canvas.current!, config as ChartConfiguration)
  }, [config])
  useEffect(() => () => chart.current?.destroy(), [])
  return (
    <div class="chart" style={{ height: heightPx === undefined ? '100%' : `${heightPx}px` }}>
      <canvas ref={canvas} role="img" {...attributes} />
    </div>
  )
}
