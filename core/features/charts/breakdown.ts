/** Where each technique's frame goes on one phone, as a stacked bar. */
import { formatMs, formatRange } from '../../base/units.ts'
import { BOTTLENECK_WORDS } from '../../cost/predict.ts'
import type { GpuProfile } from '../../cost/profile.ts'
import { profileLabel } from '../../cost/profiles.ts'
import { predictIn, type Run } from '../../run/run.ts'
import type { Breakdown } from '../../scene/result.ts'
import type { Bar } from './bars.ts'
import { identityOf, withBaseline, type Figure } from './figures.ts'

/** Muted, so that none is taken for a technique's colour. Neighbours differ in lightness too. */
const PARTS: Record<keyof Breakdown, { label: string; color: string }> = {
  texture: { label: 'Texture', color: '#6f94c4' },
  arithmetic: { label: 'Arithmetic', color: '#d8c49a' },
  varyings: { label: 'Varyings', color: '#8a6fa8' },
  fill: { label: 'Fill', color: '#9ccbb8' },
  bandwidth: { label: 'Bandwidth', color: '#b5706a' },
  geometry: { label: 'Geometry', color: '#d5d9e2' },
  overhead: { label: 'Overhead', color: '#6b7280' },
}

const PART_NAMES = Object.keys(PARTS) as (keyof Breakdown)[]

export function breakdownFigure(run: Run, profile: GpuProfile): Figure {
  const bars = withBaseline(run).map((result): Bar => {
    const prediction = predictIn(run, result, profile)
    if (!prediction.supported) return { ...identityOf(run, result), value: null, text: 'cannot run' }
    const { gpuMs, breakdown, peak, sustained } = prediction
    const nonZero = PART_NAMES.filter((name) => breakdown[name] > 0).sort((a, b) => breakdown[b] - breakdown[a])
    return {
      ...identityOf(run, result),
      value: gpuMs.value,
      parts: PART_NAMES.map((name) => breakdown[name]),
      text: `${formatMs(peak.gpuMs.value)} → ${formatMs(sustained.gpuMs.value)}`,
      details: [
        `Peak ${formatRange(peak.gpuMs)}, sustained ${formatRange(sustained.gpuMs)}`,
        ...nonZero.map((name) => `${formatMs(breakdown[name])}: ${BOTTLENECK_WORDS[name]}`),
      ],
    }
  })
  return {
    title: 'Where the frame goes',
    kind: 'estimated',
    subject: profileLabel(profile),
    bars,
    legend: Object.values(PARTS),
    notes: [`The whole frame on the GPU, peak → sustained. Bars are at ${run.preset.params.phone.heat} speed.`],
  }
}
