/** A run as text: the verdict, then one table for each kind of figure. */
import { BOTTLENECK_WORDS, predict } from '../../core/cost/predict.ts'
import { leadProfile, profileLabel, profilesOf } from '../../core/cost/profiles.ts'
import { baselineOf, type Result, type Run } from '../../core/run/run.ts'
import { overlap } from '../../core/run/statistics.ts'
import { formatBytes, formatCount, formatExtra, formatMs, formatRange } from '../../core/run/units.ts'
import { extraMs, verdictOf, type Fit, type Verdict } from '../../core/run/verdict.ts'
import type { Atlas } from '../../core/scene/atlas.ts'
import { findingsBlock, paragraph, printable, table } from './terminal.ts'

const FIT_WORDS: Record<Fit, string> = { baseline: '', fits: 'fits', tight: 'tight', over: 'over', unsupported: '' }

function countedTable({ results }: Run): string {
  const rows = results.map(({ id, counted, estimated }) => [
    id,
    ...[counted.drawCalls, counted.vertices, counted.fragments, counted.textureSamples].map(formatCount),
    `${Math.round(counted.coverage * 100)}%`,
    `${counted.overdraw.toFixed(1)}×`,
    formatBytes(estimated.textureBytes),
    estimated.shadowMapBytes > 0 ? formatBytes(estimated.shadowMapBytes) : '-',
  ])
  const head = ['', 'draws', 'vertices', 'fragments', 'samples', 'coverage', 'overdraw', 'textures', 'shadow map']
  const alignments = head.map((_, column) => (column === 0 ? 'left' : 'right'))
  return `Counted, with the memory that an engine is estimated to hold\n${table(head, rows, alignments)}`
}

function measuredTable({ results, host }: Run): string {
  if (!results[0].measured) return ''
  const tiesOf = (result: Result): string[] =>
    results
      .filter((other) => other !== result && overlap(other.measured!.gpuMs, result.measured!.gpuMs))
      .map(({ id }) => id)
  const rows = results.map((result) => {
    const { gpuMs, extraGpuMs, cpuMs } = result.measured!
    return [
      result.id,
      formatRange(gpuMs),
      extraGpuMs ? formatExtra(extraGpuMs) : '',
      formatMs(cpuMs.value),
      tiesOf(result).join(', '),
    ]
  })
  const method = `${host.clock === 'wall' ? 'fenced wall clock' : 'GPU timer'}, median of ${results[0].measured.samples.gpuMs.length}`
  const heading = `Measured here${host.software ? ' IN SOFTWARE' : ''} on ${host.renderer} (${method})`
  const anyTie = rows.some((row) => row.at(-1))
  return `${paragraph(heading)}\n${table(['', 'GPU', 'over none', 'CPU', anyTie ? 'ties with' : ''], rows)}`
}

function phoneTable(phone: string, budgetMs: number, { rows }: Verdict): string {
  const cells = rows.map(({ id, prediction, fit }) =>
    prediction.supported
      ? [
          id,
          formatRange(prediction.gpuMs),
          fit === 'baseline' ? '' : formatExtra(prediction.extraGpuMs),
          formatRange(prediction.cpuMs),
          BOTTLENECK_WORDS[prediction.bottleneck],
          FIT_WORDS[fit],
        ]
      : [id, 'not supported', '', '', '', ''],
  )
  const head = ['', 'GPU', 'over none', 'CPU', 'held back by', `${budgetMs} ms budget`]
  return `Estimated for ${printable(phone)} (80% ranges)\n${table(head, cells)}`
}

function otherPhonesTable(run: Run): string {
  const shadows = run.results.filter(({ technique }) => technique !== 'none')
  if (run.preset.gpus.length < 2 || shadows.length === 0) return ''
  const rows = profilesOf(run.preset).map((profile) => [
    profileLabel(profile),
    ...shadows.map((result) => {
      const prediction = predict(result, baselineOf(run, result), profile)
      return prediction.supported ? formatExtra(extraMs(prediction)) : 'not supported'
    }),
  ])
  return `Estimated extra over none, on the GPU or the CPU, whichever is more\n${table(['', ...shadows.map(({ id }) => id)], rows)}`
}

export function runSummary(run: Run, art: Atlas | null): string[] {
  const { preset } = run
  const profile = leadProfile(preset)
  const verdict = verdictOf(run, profile)
  return [
    [
      paragraph(`${art?.name ?? preset.scene}, ${preset.params.screen.join('×')}: ${verdict.headline}`),
      ...verdict.details.map((detail) => paragraph(detail, '  ')),
    ].join('\n'),
    phoneTable(profileLabel(profile), preset.budget.ms, verdict),
    otherPhonesTable(run),
    measuredTable(run),
    countedTable(run),
    findingsBlock(run.findings),
  ]
}
