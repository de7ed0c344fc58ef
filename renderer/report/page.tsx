/**
 * Renders a report to one self-contained HTML page. Charts are images, so it needs no scripts and prints as it looks.
 */
import { render } from 'preact'
import type { ChartTheme } from '../../core/features/charts/theme.ts'
import { StillCharts } from '../ui/figures/chart.tsx'
import css from './report.css?inline'
import { Report, type ReportProps } from './report.tsx'

const PAPER: ChartTheme = {
  font: "system-ui, 'Segoe UI', Roboto, 'Helvetica Neue', Arial, sans-serif",
  text: '#1b1e24',
  quiet: '#59616e',
  line: '#e1e4e9',
  surface: '#ffffff',
  fit: { fits: '#7cc4d6', tight: '#e0b040', over: '#a8453b', unsupported: '#e6e8ed' },
}

const CHART_WIDTH_PX = 760

/** The wipe viewer reuses the gallery's images, so that each is in the file once. */
const SCRIPT = `
for (const viewer of document.querySelectorAll('.wipe-viewer')) {
  const pictures = document.querySelectorAll('.gallery img')
  viewer.querySelectorAll('select').forEach((select, side) => {
    select.selectedIndex = Number(select.dataset.chosen)
    select.onchange = () => (viewer.querySelectorAll('img')[side].src = pictures[select.selectedIndex].src)
    select.onchange()
  })
  viewer.querySelector('input').oninput = ({ target }) => target.parentNode.style.setProperty('--at', target.value + '%')
  viewer.hidden = false
}`

function styleSheet(): string {
  const { font, surface, fit, ...colors } = PAPER
  const variables = Object.entries({ ...colors, ...fit, panel: surface }).map(([name, color]) => `--${name}:${color}`)
  return `:root{${variables.join(';')};font:12px/1.45 ${font}}${css}`
}

async function hashSource(text: string): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text))
  return `'sha256-${btoa(String.fromCharCode(...new Uint8Array(digest)))}'`
}

export async function reportPage(props: ReportProps): Promise<string> {
  // Names only ever enter as text nodes and attributes, which the browser escapes as it writes them out.
  const title = Object.assign(document.createElement('title'), { textContent: `Shadows for ${props.name}` })
  const holder = document.createElement('div')
  render(
    <StillCharts.Provider value={{ theme: PAPER, widthPx: CHART_WIDTH_PX }}>
      <Report {...props} />
    </StillCharts.Provider>,
    holder,
  )
  const body = holder.innerHTML
  render(null, holder)
  const style = styleSheet()
  const policy = [
    "default-src 'none'",
    'img-src data:',
    `script-src ${await hashSource(SCRIPT)}`,
    `style-src ${await hashSource(style)}`,
    "style-src-attr 'unsafe-inline'",
    "base-uri 'none'",
    "form-action 'none'",
  ]
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">${title.outerHTML}<style>${style}</style></head>
<body>${body}<script>${SCRIPT}</script></body></html>
`
}
