/** project.godot, of Godot 3 or 4, as an Android phone reads it. */
import type { Quality } from '../engines/quality.ts'
import { assumed, read, tierOf, type Sourced, type SourcedQuality } from '../engines/tier.ts'
import { InputError, within } from '../errors.ts'
import type { Finding } from '../finding.ts'
import {
  choiceOf,
  entriesLike,
  MAP_SIDES,
  MOST_PIXEL_LIGHTS,
  unexpected,
  wholeOf,
  type EngineFile,
  type ReadTiers,
} from './engine-file.ts'

type Section = Map<string, string>
/** The file leaves out what has its default. `mobile` is the default of the key's `.mobile` override, if it has one. */
type Defaults = { desktop: string; mobile?: string }

const SIZE_DEFAULTS: Defaults = { desktop: '4096', mobile: '2048' }

/** Strings, lists and dictionaries run over lines, and may hold what looks like a section or a key. */
export function statementsOf(text: string): { line: number; text: string }[] {
  const statements = [{ line: 1, text: '' }]
  let [line, depth] = [1, 0]
  for (const [token, stringEnd] of text
    .replace(/\r\n?/g, '\n')
    .matchAll(/"(?:[^"\\]+|\\[^])*("|\\?$)|;.*|[^";\n()[\]{}]+|[^]/g)) {
    const last = statements[statements.length - 1]
    line += token.split('\n').length - 1
    if ('([{'.includes(token)) depth++
    if (')]}'.includes(token)) depth--
    if (token[0] === '"' && stringEnd !== '"') depth = Infinity
    if (token === '\n' && depth === 0) statements.push({ line, text: '' })
    else if (token[0] !== ';') last.text += token
  }
  if (depth !== 0)
    throw new InputError(`the value at line ${statements.at(-1)!.line} never ends; the file may be cut off`)
  return statements
}

function sectionsOf(source: string): Map<string, Section> {
  let section: Section = new Map()
  const sections = new Map([['', section]])
  for (const { line, text } of statementsOf(source)) {
    const statement = text.trim()
    const equals = statement.indexOf('=')
    if (statement.startsWith('[') && statement.endsWith(']')) {
      const name = statement.slice(1, -1).trim()
      sections.set(name, (section = sections.get(name) ?? new Map()))
    } else if (equals > 0) {
      section.set(statement.slice(0, equals).trim(), statement.slice(equals + 1).trim())
    } else if (statement !== '') {
      throw new InputError(`line ${line} is "${statement.slice(0, 80)}"; expected key=value or [section]`)
    }
  }
  return sections
}

/** A `.mobile` override wins over the plain key even when it is left out for having its default. */
function onAndroid<const Value>(
  rendering: Section,
  key: string,
  { desktop, mobile }: Defaults,
  convert: (key: string, text: string) => Value,
): Sourced<Value> {
  const names = [`${key}.android`, `${key}.mobile`, ...(mobile === undefined ? [key] : [])]
  const name = names.find((each) => rendering.has(each))
  if (name !== undefined) return read(convert(name, rendering.get(name)!), `${name}=${rendering.get(name)}`)
  const beaten = rendering.has(key) ? `, which wins over ${key}=${rendering.get(key)} on phones` : ''
  return assumed(convert(key, mobile ?? desktop), `Godot's default for ${names.at(-1)}${beaten}`)
}

function flagOf(key: string, text: string): boolean {
  if (text !== 'true' && text !== 'false') throw unexpected(key, text, 'true or false')
  return text === 'true'
}

function sizesOf(rendering: Section, sunKey: string, atlasKey: string): SourcedQuality {
  const atlas = onAndroid(rendering, atlasKey, SIZE_DEFAULTS, (key, text) =>
    text === '0' ? 0 : wholeOf(key, text, MAP_SIDES),
  )
  return {
    mapSize: onAndroid(rendering, sunKey, SIZE_DEFAULTS, (key, text) => wholeOf(key, text, MAP_SIDES)),
    ...(atlas.value === 0
      ? { castingLights: { ...atlas, value: 'brightest-directional' } }
      : { localMapSize: atlas, castingLights: assumed('all', 'every light may cast in Godot') }),
  }
}

function godot3(rendering: Section): SourcedQuality {
  const gles2 = onAndroid(rendering, 'quality/driver/driver_name', { desktop: '' }, (_, text) => text === '"GLES2"')
  return {
    ...sizesOf(rendering, 'quality/directional_shadow/size', 'quality/shadow_atlas/size'),
    taps: onAndroid(rendering, 'quality/shadows/filter_mode', { desktop: '1', mobile: '0' }, (key, text) =>
      choiceOf(key, text, [1, 5, gles2.value ? 16 : 13]),
    ),
  }
}

function godot4(rendering: Section, warn: (message: string) => void): SourcedQuality {
  const [sun, local] = ['lights_and_shadows/directional_shadow/', 'lights_and_shadows/positional_shadow/']
  const method = onAndroid(rendering, 'renderer/rendering_method', { desktop: '', mobile: '' }, (_, text) => text)
  const compatibility = method.value === '"gl_compatibility"'
  const counts: Quality['taps'][] = compatibility ? [1, 1, 5, 5, 13, 13] : [1, 1, 4, 8, 16, 32]
  const tapsOf = (prefix: string): Sourced<Quality['taps']> =>
    onAndroid(rendering, `${prefix}soft_shadow_filter_quality`, { desktop: '2', mobile: '0' }, (key, text) =>
      choiceOf(key, text, counts),
    )
  const bitsOf = (name: string): Sourced<16 | 32> =>
    onAndroid(rendering, name, { desktop: 'true' }, (key, text) => (flagOf(key, text) ? 16 : 32))
  const [taps, depthBits] = [tapsOf(sun), bitsOf(`${sun}16_bits`)]
  if (tapsOf(local).value !== taps.value || bitsOf(`${local}atlas_16_bits`).value !== depthBits.value) {
    warn("Spot and point lights have another filter or depth format than the sun's, but are drawn here with the sun's.")
  }
  return {
    ...sizesOf(rendering, `${sun}size`, `${local}atlas_size`),
    depthBits,
    taps: compatibility ? assumed(taps.value, `${taps.note}; the Compatibility renderer has filters of its own`) : taps,
  }
}

function readProject({ name, text }: EngineFile): ReadTiers {
  const sections = sectionsOf(text)
  const version = sections.get('')!.get('config_version')
  const engine = choiceOf('config_version', version, { 3: 'godot3', 4: 'godot3', 5: 'godot4' })
  const rendering = sections.get('rendering') ?? new Map<string, string>()
  const findings: Finding[] = []
  const warn = (message: string): void => {
    findings.push({ code: 'setting-not-modelled', severity: 'warning', subject: name, message })
  }
  if ([...rendering.keys()].some((key) => /quadrant_\d_subdiv/.test(key))) {
    warn("The atlas's quadrants are divided as Godot ships them, not as set. Its memory is the same; slots may differ.")
  }
  const onLight = "a new light's; it is set on the light, in the scene"
  const quality: SourcedQuality = {
    engine: read(engine, `config_version=${version}`),
    shadows: assumed(true, 'shadows are switched on light by light, in the scene'),
    ...(engine === 'godot3' ? godot3(rendering) : godot4(rendering, warn)),
    cascades: assumed(4, onLight),
    splits: assumed([0.1, 0.2, 0.5], onLight),
    distance: assumed(100, onLight),
    pixelLights: assumed(MOST_PIXEL_LIGHTS, 'Godot lights every pixel with every light that reaches it'),
  }
  const tier = tierOf(
    { name: 'default', files: [name], settings: entriesLike(/shadow\b|shadows?[/_]/, rendering) },
    quality,
  )
  return { tiers: [{ ...tier, android: true }], findings }
}

export function readGodotProject(file: EngineFile): ReadTiers {
  return within(file.name, () => readProject(file))
}
