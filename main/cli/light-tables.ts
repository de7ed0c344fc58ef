/** A run's shadow maps, and each pass's and each light's share of the cost, as text. */
import { someOf } from '../../core/base/names.ts'
import { formatBytes, formatMs, formatShare, MIB } from '../../core/base/units.ts'
import type { GpuProfile } from '../../core/cost/profile.ts'
import { profileLabel, profilesOf } from '../../core/cost/profiles.ts'
import { ENGINES } from '../../core/engines/engines.ts'
import {
  detailedResult,
  memoryRuleOf,
  NO_LIGHT,
  phoneMemoriesOf,
  sizeWords,
  texelWords,
} from '../../core/features/charts/lights.ts'
import { conditionsOf, qualityOfResult } from '../../core/run/cases.ts'
import { baselineOf, type Run } from '../../core/run/run.ts'
import { sharesOf, SHARING_RULE } from '../../core/run/shares.ts'
import { paragraph, table } from './terminal.ts'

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
  const engines = new Set(results.map((result) => ENGINES[qualityOfResult(preset, result)!.engine].title))
  const head = ['', 'light', 'map', 'memory', 'texel on the ground', 'working']
  return `Shadow maps, by the rules of ${[...engines].join(' and ')}\n${table(head, rows, ['left', 'left', 'right', 'right'])}`
}

/** The shadow maps' share of the first phone's RAM, and the phones on which the engine would shrink them. */
function phoneMemoryNote(run: Run, profile: GpuProfile): string {
  const results = run.results.filter(({ shadowMaps }) => shadowMaps.length > 0)
  const ramBytes = profile.ramMiB * MIB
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
  const shares = result && sharesOf(result, baselineOf(run, result), profile, conditionsOf(run.preset, profile, result))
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

export function lightTables(run: Run, profile: GpuProfile): string[] {
  return [shadowMapTable(run), phoneMemoryNote(run, profile), shareTables(run, profile)]
}
