import type { Command } from 'commander'
import { sizeText } from '../../core/base/names.ts'
import { formatCount, plural, threeDigits } from '../../core/base/units.ts'
import type { PageHost } from '../hosts/host.ts'
import type { ModelSummary } from '../import/model/summary.ts'
import type { AtlasSummary, ImageSummary, PresetSummary, SettingsSummary, Summary } from '../import/summary.ts'
import { inspectInputs } from './read.ts'
import { findingsBlock, paragraph, print, printJson, table } from './terminal.ts'

/** A level has thousands of objects. `--json` lists them all. */
const MAX_ROWS = 20

function shortTable(head: string[], rows: string[][], alignments?: ('left' | 'right')[]): string {
  if (rows.length === 0) return ''
  const more = rows.length > MAX_ROWS ? `\nand ${formatCount(rows.length - MAX_ROWS)} more` : ''
  return table(head, rows.slice(0, MAX_ROWS), alignments) + more
}

function listOf(...traits: (string | false | null)[]): string {
  return traits.filter(Boolean).join(', ')
}

function imageWords(image: ImageSummary): string {
  return `${sizeText(image)}, ${image.hasAlpha ? 'with alpha' : 'opaque'}`
}

function atlasText({ name, frames, images }: AtlasSummary, format: string): string[] {
  const rows = frames.map(({ page, rect, sourceSize, rotation, ...frame }) => [
    frame.name,
    sizeText(sourceSize),
    `${images[page].name} at ${rect.x},${rect.y}`,
    listOf(
      rect.width * rect.height < sourceSize.width * sourceSize.height && 'trimmed',
      rotation !== 'none' && 'rotated',
    ),
  ])
  const lines = [
    paragraph(`${name}: ${format} atlas, ${plural(frames.length, 'sprite')} on ${plural(images.length, 'page')}`),
    ...images.map((image) => paragraph(`${image.name}: ${imageWords(image)}`, '  ')),
  ]
  return [lines.join('\n'), table(['frame', 'size', 'stored', ''], rows)]
}

function modelText({ name, size, lists, ...counts }: ModelSummary, format: string): string[] {
  const holds = listOf(
    `${plural(counts.triangles, 'triangle')} in ${plural(counts.objects, 'object')}`,
    plural(counts.materials, 'material'),
    plural(counts.textures, 'texture'),
    plural(counts.lights, 'light'),
    plural(counts.cameras, 'camera'),
  )
  const objects = [...lists.objects]
    .sort((a, b) => b.triangles - a.triangles)
    .map(({ id, triangles, instances }) => [
      id,
      formatCount(triangles),
      instances > 1 ? plural(instances, 'instance') : '',
    ])
  const materials = lists.materials.map(({ alpha, texture, ...material }) => [
    material.name,
    alpha,
    listOf(
      texture && `${sizeText(texture)} texture`,
      material.normalMap && 'normal map',
      material.unlit && 'unlit',
      material.doubleSided && 'two-sided',
    ),
  ])
  const lights = lists.lights.map(({ id, kind, intensity, range }) => [
    id,
    kind,
    listOf(
      `${threeDigits(intensity)} ${kind === 'directional' ? 'lux' : 'cd'}`,
      range !== null && `${threeDigits(range)} m range`,
    ),
  ])
  const [width, height, depth] = size.map(threeDigits)
  return [
    `${paragraph(`${name}: ${format} model, ${holds}`)}\n  ${width} m wide, ${height} m high, ${depth} m deep`,
    shortTable(['object', 'triangles', ''], objects, ['left', 'right']),
    shortTable(['material', 'alpha', ''], materials),
    shortTable(['light', 'kind', ''], lights),
  ]
}

function settingsText({ levels, androidTier }: SettingsSummary, format: string): string[] {
  const start = androidTier === null ? '' : `; Android starts on ${androidTier}`
  const tiers = levels.map(({ name, files, values }) => {
    const rows = values.map(({ key, value, basis, note = '' }) => [
      key,
      typeof value === 'string'
        ? value
        : JSON.stringify(value, (_, each) => (typeof each === 'number' ? +each.toFixed(3) : each)),
      basis,
      note,
    ])
    return `${paragraph(`${name} (${files.join(', ')})`)}\n${table(['parameter', 'value', 'basis', 'from'], rows)}`
  })
  return [paragraph(`${format} settings, ${plural(levels.length, 'tier')}${start}`), ...tiers]
}

function presetText({ scene, techniques, preset }: PresetSummary): string[] {
  const facts = Object.entries({
    opens: preset.inputs.map(({ path }) => path),
    techniques,
    tiers: preset.tiers.map(({ name }) => name),
    phones: preset.gpus,
    budget: [`${preset.budget.ms} ms at ${preset.budget.fps} fps`],
  })
  const lines = facts.flatMap(([what, items]) =>
    items.length > 0 ? paragraph(`${what}: ${items.join(', ')}`, '  ') : [],
  )
  return [[`A preset for the ${scene} scene`, ...lines].join('\n')]
}

function textOf(summary: Summary): string[] {
  switch (summary.kind) {
    case 'image':
      return [paragraph(`${summary.name}: ${summary.format} image, ${imageWords(summary)}`)]
    case 'atlas':
      return atlasText(summary, summary.format)
    case 'model':
      return modelText(summary, summary.format)
    case 'engine':
      return settingsText(summary, summary.format)
    case 'preset':
      return presetText(summary)
  }
}

export function addInspect(program: Command, host: PageHost): void {
  program
    .command('inspect')
    .description('say what a file or a folder holds; needs no GPU')
    .argument('<file...>', 'images, an atlas descriptor, a model, engine settings, a preset or a folder')
    .option('--json', 'print JSON')
    .action(async (paths: string[], { json }: { json?: boolean }) => {
      const summary = await inspectInputs(paths, host.appFolder)
      if (json) printJson(summary)
      else print(...textOf(summary), findingsBlock(summary.findings))
    })
}
