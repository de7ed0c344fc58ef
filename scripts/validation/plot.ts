/** Predicted against measured, on logarithmic axes, as SVG. */

import type { GpuValidation } from './gpu.ts'
import type { PublishedValidation } from './published.ts'

interface Panel {
  title: string
  /** The band that is drawn around the diagonal, as a factor either way. */
  band: number
  points: { group: string; predicted: number; measured: number }[]
}

const SIDE = 340
const MARGIN = 56
const LEGEND_WIDTH = 130
const PANEL_WIDTH = MARGIN + SIDE + LEGEND_WIDTH
const COLORS = [
  '#555',
  '#e69f00',
  '#cc79a7',
  '#009e73',
  '#56b4e9',
  '#b3a800',
  '#0072b2',
  '#d55e00',
  '#7a4fd0',
  '#8c564b',
  '#17becf',
  '#000',
]

function panelSvg({ title, band, points }: Panel): string {
  const logs = points.flatMap(({ predicted, measured }) => [predicted, measured]).map(Math.log10)
  const [first, last] = [Math.floor(Math.min(...logs)), Math.ceil(Math.max(...logs))]
  const along = (ms: number): number => ((Math.log10(ms) - first) / (last - first)) * SIDE
  const groups = [...new Set(points.map(({ group }) => group))]
  const decades = Array.from({ length: last - first + 1 }, (_, i) => Number(`1e${first + i}`))
  const reach = along(10 ** first * band).toFixed(1)
  const dot = (x: number, y: number, group: string): string =>
    `<circle cx="${x.toFixed(1)}" cy="${y.toFixed(1)}" r="3" fill="${COLORS[groups.indexOf(group) % COLORS.length]}" fill-opacity="0.75"/>`
  return [
    `<text y="-14" font-weight="bold" font-size="13">${title}</text>`,
    `<path d="M0 ${SIDE}v-${reach}L${SIDE - Number(reach)} 0H${SIDE}v${reach}L${reach} ${SIDE}z" fill="#e3ecf5"/>`,
    ...decades.flatMap((ms) => {
      const at = along(ms)
      return [
        `<path d="M${at} 0V${SIDE}M0 ${SIDE - at}H${SIDE}" stroke="#ddd"/>`,
        `<text x="${at}" y="${SIDE + 16}" text-anchor="middle">${ms}</text>`,
        `<text x="-6" y="${SIDE - at + 4}" text-anchor="end">${ms}</text>`,
      ]
    }),
    `<path d="M0 ${SIDE}L${SIDE} 0" stroke="#888"/>`,
    ...points.map(({ group, predicted, measured }) => dot(along(measured), SIDE - along(predicted), group)),
    ...groups.map(
      (group, i) => `${dot(SIDE + 14, 8 + 16 * i, group)}<text x="${SIDE + 22}" y="${12 + 16 * i}">${group}</text>`,
    ),
    `<text x="${SIDE / 2}" y="${SIDE + 34}" text-anchor="middle">measured, ms (band: ×${band} either way)</text>`,
    `<text transform="translate(-42 ${SIDE / 2}) rotate(-90)" text-anchor="middle">predicted, ms</text>`,
  ].join('\n')
}

export function validationPlot(gpu: GpuValidation, published: PublishedValidation): string {
  const name = gpu.profile.name.replace(/[<&]/g, ' ')
  const panels: Panel[] = [
    { title: `Calibrated: ${name}`, band: 1.25, points: gpu.rows.map((row) => ({ ...row, group: row.technique })) },
    {
      title: 'Phone GPUs, each left out of the fit',
      band: 2,
      points: published.rows.map((row) => ({ ...row, group: row.kind })),
    },
  ]
  const size = `width="${panels.length * PANEL_WIDTH}" height="${SIDE + 80}"`
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="11">`,
    `<rect ${size} fill="#fff"/>`,
    ...panels.map((panel, i) => `<g transform="translate(${i * PANEL_WIDTH + MARGIN} 34)">\n${panelSvg(panel)}\n</g>`),
    '</svg>\n',
  ].join('\n')
}
