/** A run as text: the verdict, then one table for each kind of figure. */
import {
  detailedResult,
  memoryRuleOf,
  NO_LIGHT,
  phoneMemoriesOf,
  sizeWords,
  texelWords,
} from '../../core/charts/lights.ts'
import { BOTTLENECK_WORDS, predictIn } from '../../core/cost/predict.ts'
import type { GpuProfile } from '../../core/cost/profile.ts'
import { leadProfile, profileLabel, profilesOf } from '../../core/cost/profiles.ts'
import { ENGINE_TITLES } from '../../core/engines/quality.ts'
import { someOf } from '../../core/formats/names.ts'
import { hasShadowsOff, qualityOfResult, tiersOf } from '../../core/run/cases.ts'
import { baselineOf, type Result, type Run } from '../../core/run/run.ts'
import { SHARING_RULE, sharesOf } from '../../core/run/shares.ts'
import { overlap } from '../../core/run/statistics.ts'
import { formatBytes, formatCount, formatExtra, formatMs, formatRange, formatShare } from '../../core/run/units.ts'
import { extraMs, verdictOf, type Fit, type Verdict } from '../../core/run/verdict.ts'
import type { Atlas } from '../../core/scene/atlas.ts'
import { findingsBlock, paragraph, printable, table } from './terminal.ts'
import { tierTable } from './tier-table.ts'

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

function measuredTable(run: Run): string {
  const { host } = run
  // With shadows off there is no frame of its own to time.
  const results = run.results.filter((result) => !hasShadowsOff(run.preset, result))
  if (!results[0]?.measured) return ''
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

function phoneTable({ preset, results }: Run, phone: string, { rows }: Verdict): string {
  const cells = rows.map(({ id, prediction, fit }, index) =>
    prediction.supported
      ? [
          id,
          formatRange(prediction.gpuMs),
          fit === 'baseline' ? '' : formatExtra(prediction.extraGpuMs),
          formatRange(prediction.cpuMs),
          BOTTLENECK_WORDS[prediction.bottleneck],
          hasShadowsOff(preset, results[index]) ? 'shadows off' : FIT_WORDS[fit],
        ]
      : [id, 'not supported', '', '', '', ''],
  )
  const head = ['', 'GPU', 'over none', 'CPU', 'held back by', `${preset.budget.ms} ms budget`]
  return `Estimated for ${printable(phone)} (80% ranges)\n${table(head, cells)}`
}

function otherPhonesTable(run: Run): string {
  const shadows = run.results.filter(({ technique }) => technique !== 'none')
  if (run.preset.gpus.length < 2 || shadows.length === 0) return ''
  const rows = profilesOf(run.preset).map((profile) => [
    profileLabel(profile),
    ...shadows.map((result) => {
      if (hasShadowsOff(run.preset, result)) return 'shadows off'
      const prediction = predictIn(run, result, profile)
      return prediction.supported ? formatExtra(extraMs(prediction)) : 'not supported'
    }),
  ])
  return `Estimated extra over none, on the GPU or the CPU, whichever is more\n${table(['', ...shadows.map(({ id }) => id)], rows)}`
}

function shadowMapTable({ preset, results }: Run): string {
  const rows = results.flatMap((result) =>
    result.shadowMaps.map((map, index) => [
      index === 0 ? result.id : '',
      map.light,
      sizeWords(map),
      formatBytes(map.bytes),
      texelWords(map) ?? '-',
      map.working,
    ]),
  )
  if (rows.length === 0) return ''
  const engines = new Set(results.map((result) => ENGINE_TITLES[qualityOfResult(preset, result)!.engine]))
  const head = ['', 'light', 'map', 'memory', 'texel on the ground', 'working']
  return `Shadow maps, by the rules of ${[...engines].join(' and ')}\n${table(head, rows, ['left', 'left', 'right', 'right'])}`
}

/** The maps against the lead phone's memory, and every phone on which they would be smaller. */
function phoneMemoryNote(run: Run, profile: GpuProfile): string {
  const results = run.results.filter(({ shadowMaps }) => shadowMaps.length > 0)
  const ramBytes = profile.ramMiB * 2 ** 20
  const rows = results.map((result) => {
    const [{ bytes }] = phoneMemoriesOf(run, result, [profile])
    const shrunk = phoneMemoriesOf(run, result, profilesOf(run.preset))
      .filter((memory) => memory.bytes < memory.askedBytes)
      .map((memory) => `${memory.phone.devices.at(0) ?? memory.phone.name} (${formatBytes(memory.bytes)})`)
    return [result.id, formatBytes(bytes), formatShare(bytes / ramBytes), someOf(shrunk)]
  })
  if (rows.length === 0) return ''
  const head = ['', 'maps', `of ${formatBytes(ramBytes)}`, rows.some((row) => row[3]) ? 'quietly shrunk on' : '']
  return [
    paragraph(`Shadow maps in the memory of ${profileLabel(profile)}`),
    table(head, rows, ['left', 'right', 'right']),
    ...[...new Set(results.map((result) => memoryRuleOf(run, result)))].map((rule) => paragraph(rule)),
  ].join('\n')
}

function shareTables(run: Run, profile: GpuProfile): string {
  const result = detailedResult(run)
  const shares = result && sharesOf(result, baselineOf(run, result), profile, run.preset.params.phone)
  if (!shares) return ''
  const rows = [
    ...shares.passes.map(({ name, fraction, ms }) => ['pass', name!, formatShare(fraction), formatMs(ms), '']),
    ...shares.lights.map(({ name, fraction, ms, shadowMs }) => [
      'light',
      name ?? NO_LIGHT,
      formatShare(fraction),
      formatMs(ms),
      shadowMs > 0 ? formatMs(shadowMs) : '',
    ]),
  ]
  return [
    paragraph(`Estimated shares of ${result.id}'s ${formatMs(shares.frameMs)} on ${profileLabel(profile)}`),
    table(['', '', 'share', 'GPU', 'its shadow'], rows, ['left', 'left', 'right', 'right', 'right']),
    paragraph(SHARING_RULE),
  ].join('\n')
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
    phoneTable(run, profileLabel(profile), verdict),
    otherPhonesTable(run),
    measuredTable(run),
    countedTable(run),
    shadowMapTable(run),
    phoneMemoryNote(run, profile),
    shareTables(run, profile),
    tierTable(tiersOf(preset), preset),
    findingsBlock(run.findings),
  ]
}
