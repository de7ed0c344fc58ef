/** Copies a chart as a PNG, with its title, legend and notes. */
import type { VNode } from 'preact'
import { useContext, useState } from 'preact/hooks'
import { messageOf } from '../../../core/base/errors.ts'
import type { Legend } from '../../../core/features/charts/bars.ts'
import type { Figure } from '../../../core/features/charts/figures.ts'
import type { ChartTheme } from '../../../core/features/charts/theme.ts'
import { IconButton } from '../widgets/icon.tsx'
import { drawChart, StillCharts, useChartTheme, type ChartConfig } from './chart.tsx'

interface CopyChartProps extends Pick<Figure, 'title' | 'kind' | 'subject'> {
  config: ChartConfig
  heightPx: number
  legend?: Legend
  notes: string[]
}

const WIDTH_PX = 760
const MARGIN_PX = 16
const LINE_PX = 17
const SHOWN_MS = 2000

function pngOf(
  { title, kind, subject, config, heightPx, legend = [], notes }: CopyChartProps,
  theme: ChartTheme,
): Promise<Blob> {
  const lines = notes.flatMap((note) => note.match(/\S.{0,119}(?=\s|$)|\S+/g) ?? [])
  const chartTop = MARGIN_PX + 26
  let y = chartTop + heightPx + LINE_PX
  const height = y + LINE_PX * (lines.length + Math.min(1, legend.length))
  const canvas = new OffscreenCanvas(2 * (WIDTH_PX + 2 * MARGIN_PX), 2 * height)
  const context = canvas.getContext('2d')!
  context.fillStyle = theme.surface
  context.fillRect(0, 0, canvas.width, canvas.height)
  context.setTransform(2, 0, 0, 2, 2 * MARGIN_PX, 0)
  Object.assign(context, { font: `600 13px ${theme.font}`, fillStyle: theme.text })
  context.fillText(`${title}: ${subject} (${kind})`, 0, MARGIN_PX + 12, WIDTH_PX)
  drawChart(config, WIDTH_PX, heightPx, (chart) => context.drawImage(chart, 0, chartTop, WIDTH_PX, heightPx))
  Object.assign(context, { font: `11px ${theme.font}`, fillStyle: theme.quiet })
  let x = 0
  for (const { label, color } of legend) {
    context.fillStyle = color
    context.fillRect(x, y - 9, 9, 9)
    context.fillStyle = theme.quiet
    context.fillText(label, x + 13, y)
    x += context.measureText(label).width + 24
  }
  if (legend.length > 0) y += LINE_PX
  lines.forEach((line, row) => context.fillText(line, 0, y + row * LINE_PX, WIDTH_PX))
  return canvas.convertToBlob()
}

/** The copy button. It is left out of a report, whose charts are images already. */
export function CopyChart(props: CopyChartProps): VNode | null {
  const theme = useChartTheme()
  const [outcome, setOutcome] = useState<{ icon: 'check' | 'warning'; label: string }>()
  if (useContext(StillCharts)) return null
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.write([new ClipboardItem({ 'image/png': pngOf(props, theme) })])
      setOutcome({ icon: 'check', label: 'Copied' })
      setTimeout(() => setOutcome(undefined), SHOWN_MS)
    } catch (cause) {
      setOutcome({ icon: 'warning', label: `Not copied: ${messageOf(cause)}` })
    }
  }
  return (
    <IconButton
      class="copy-chart"
      icon="copy"
      label="Copy the chart as a PNG"
      {...outcome}
      onClick={() => void copy()}
    />
  )
}
