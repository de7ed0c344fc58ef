/**
 * The charts of one result of a 3D scene: its lights' shadow maps, those maps on each phone, and where its time goes.
 */
import { sumOf } from '../../base/lists.ts'
import { formatBytes, formatLength, formatMs, formatShare, MIB } from '../../base/units.ts'
import type { GpuProfile } from '../../cost/profile.ts'
import { profileLabel } from '../../cost/profiles.ts'
import { engineOf } from '../../engines/engines.ts'
import { mapsInMemory, VIDEO_SHARE_OF_RAM, videoMiBOf } from '../../engines/phone-memory.ts'
import { conditionsOf, qualityOfResult, tierParams, titleOf } from '../../run/cases.ts'
import { baselineOf, type Run } from '../../run/run.ts'
import { sharesOf, SHARING_RULE, type Share } from '../../run/shares.ts'
import type { Result, ShadowMapSummary } from '../../scene/result.ts'
import type { Bar } from './bars.ts'
import type { Figure } from './figures.ts'
import { legendOf } from './legend.ts'

export const NO_LIGHT = 'no light'

/** The result whose lights are shown until the user picks another: the first with a shadow map. */
export function detailedResult({ results }: Run): Result | undefined {
  return results.find(({ shadowMaps }) => shadowMaps.length > 0)
}

/** `19.5 mm`, or the finest and coarsest of its cascades or faces. Null where the map sees no ground. */
export function texelWords({ tiles }: ShadowMapSummary): string | null {
  const sizes = tiles.flatMap(({ metresPerTexel }) => metresPerTexel ?? [])
  if (sizes.length === 0) return null
  return [...new Set([Math.min(...sizes), Math.max(...sizes)].map(formatLength))].join(' to ')
}

export function sizeWords({ width, height, faces }: ShadowMapSummary): string {
  return `${width}×${height}${faces > 1 ? ` × ${faces}` : ''}`
}

function bytesOf(maps: ShadowMapSummary[]): number {
  return sumOf(maps, ({ bytes }) => bytes)
}

function subjectOf(run: Run, result: Result): string {
  return `${titleOf(run.preset, result)} in ${engineOf(qualityOfResult(run.preset, result)!).title}`
}

export function shadowMapFigure(run: Run, result: Result): Figure {
  const { color } = legendOf(run.preset, result)
  const bars = result.shadowMaps.map((map): Bar => {
    const texel = texelWords(map)
    return {
      label: map.light,
      color,
      value: map.bytes,
      text: `${formatBytes(map.bytes)}${texel ? `, texel ${texel}` : ''}${map.shrunk ? ', shrunk' : ''}`,
      details: [`${map.kind} light, ${sizeWords(map)}`, map.working],
    }
  })
  const shrunk = result.shadowMaps.filter((map) => map.shrunk).map(({ light }) => light)
  return {
    title: 'Shadow maps',
    kind: 'estimated',
    subject: subjectOf(run, result),
    bars,
    caution: shrunk.length > 0 ? `The engine quietly shrinks the map of ${shrunk.join(', ')}.` : undefined,
    notes: [
      ...result.shadowMaps.map(({ light, working }) => `${light}: ${working}.`),
      bars.length > 0 ? 'A texel is measured on the ground: smaller is sharper.' : 'No light has a shadow map.',
    ],
  }
}

export interface PhoneMemory {
  phone: GpuProfile
  maps: ShadowMapSummary[]
  bytes: number
  /** What the maps would take with memory to spare. */
  askedBytes: number
}

/** The phones with least memory first. */
export function phoneMemoriesOf({ preset }: Run, result: Result, phones: GpuProfile[]): PhoneMemory[] {
  const quality = qualityOfResult(preset, result)!
  const inMemory = (videoMiB: number): ShadowMapSummary[] =>
    mapsInMemory(result.shadowMaps, quality, tierParams(preset).screen, videoMiB)
  const askedBytes = bytesOf(inMemory(Infinity))
  return [...phones]
    .sort((a, b) => a.ramMiB - b.ramMiB)
    .map((phone) => {
      const maps = inMemory(videoMiBOf(phone))
      return { phone, maps, bytes: bytesOf(maps), askedBytes }
    })
}

export function memoryRuleOf({ preset }: Run, result: Result): string {
  const quality = qualityOfResult(preset, result)!
  const { title, maps } = engineOf(quality)
  if (!maps.memoryLimit) return `${title} gives a map one size, whatever the phone's memory.`
  return `${maps.memoryLimit.words}, taken as ${formatShare(VIDEO_SHARE_OF_RAM)} of a phone's. The picture and the times are for ${formatBytes(quality.videoMiB * MIB)}.`
}

/** One bar for each size of memory, since phones that share it share the answer. */
export function phoneMemoryFigure(run: Run, result: Result, phones: GpuProfile[]): Figure {
  const { color } = legendOf(run.preset, result)
  const memories = phoneMemoriesOf(run, result, phones)
  const bars = [...new Set(memories.map(({ phone }) => phone.ramMiB))].map((ramMiB): Bar => {
    const alike = memories.filter(({ phone }) => phone.ramMiB === ramMiB)
    const [{ phone, maps, bytes, askedBytes }] = alike
    const ramBytes = ramMiB * MIB
    const shrunk = bytes < askedBytes
    return {
      label: `${phone.devices.at(0) ?? phone.name}${alike.length > 1 ? ` +${alike.length - 1}` : ''}`,
      color,
      value: bytes / ramBytes,
      outlined: (askedBytes - bytes) / ramBytes,
      text: `${formatShare(bytes / ramBytes)} of ${formatBytes(ramBytes)}${shrunk ? `, shrunk to ${formatBytes(bytes)}` : ''}`,
      details: [
        ...alike.map((each) => profileLabel(each.phone)),
        ...(shrunk ? maps.map(({ light, working }) => `${light}: ${working}`) : []),
      ],
    }
  })
  const anyShrunk = memories.some(({ bytes, askedBytes }) => bytes < askedBytes)
  return {
    title: "Shadow maps in each phone's memory",
    kind: 'estimated',
    subject: subjectOf(run, result),
    bars,
    notes: [...(anyShrunk ? ['Outlined: what the engine quietly gives up.'] : []), memoryRuleOf(run, result)],
  }
}

/** By light, then by pass. */
export function shareFigures(run: Run, result: Result, profile: GpuProfile): [Figure, Figure] {
  const { title, color } = legendOf(run.preset, result)
  const shares = sharesOf(result, baselineOf(run, result), profile, conditionsOf(run.preset, profile, result))
  const barOf = ({ name, ms, fraction }: Share): Bar => ({
    label: name ?? NO_LIGHT,
    color,
    value: ms,
    text: `${formatShare(fraction)}, ${formatMs(ms)}`,
  })
  const figureOf = (of: string, bars: Bar[] = [], notes: string[] = []): Figure => ({
    title: `GPU time by ${of}`,
    kind: 'estimated',
    subject: `${title} on ${profileLabel(profile)}`,
    bars,
    notes: shares
      ? [`Shares of the best guess, ${formatMs(shares.frameMs)}.`, ...notes]
      : ['This phone cannot run it.'],
  })
  const lights = shares?.lights.map((share) => ({
    ...barOf(share),
    value: share.shadowMs,
    outlined: share.ms - share.shadowMs,
    details: share.name === null ? ['Unlit draws, and the screen itself'] : [`Its shadow: ${formatMs(share.shadowMs)}`],
  }))
  return [
    figureOf('light', lights, ["Solid: the light's shadow. Outlined: the rest.", SHARING_RULE]),
    figureOf('pass', shares?.passes.map(barOf)),
  ]
}
