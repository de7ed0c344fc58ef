/** project.godot, of Godot 3 or 4, as an Android phone reads it. */
import { within } from '../../base/errors.ts'
import type { Finding } from '../../base/finding.ts'
import { choiceOf, entriesLike, unexpected, wholeOf, type EngineFile } from '../../formats/settings/engine-file.ts'
import { overridesOf, renderingOf, type GodotRendering } from '../../formats/settings/godot-project.ts'
import type { Quality } from '../../params/quality.ts'
import { splitsOf } from '../shared/engine.ts'
import {
  assumed,
  MAP_SIDES,
  MAX_PIXEL_LIGHTS,
  read,
  tierOf,
  type ReadTiers,
  type Sourced,
  type SourcedQuality,
} from '../shared/tier.ts'
import { godot3, godot4 } from './godot.ts'

/** The file leaves out what has its default. `mobile` is the default of the key's `.mobile` override, if it has one. */
type Defaults = { desktop: string; mobile?: string }

const SIZE_DEFAULTS: Defaults = { desktop: '4096', mobile: '2048' }

/** The filter's taps for each value of its setting. */
const TAPS = {
  gles3: [1, 5, 13],
  gles2: [1, 5, 16],
  mobile: [1, 1, 4, 8, 16, 32],
  compatibility: [1, 1, 5, 5, 13, 13],
} satisfies Record<string, Quality['taps'][]>

/**
 * Reads a key as an Android phone does. Godot 4 takes the first feature override that applies, and Godot 3 the last. A
 * `.mobile` override that has its default value is left out of the file, and Godot defines it after reading the file.
 * So it wins over the plain key, and in Godot 3 over `.Android` too.
 */
function onAndroid<const Value>(
  rendering: GodotRendering,
  key: string,
  { desktop, mobile }: Defaults,
  convert: (key: string, text: string) => Value,
): Sourced<Value> {
  const { engine, values } = rendering
  const stock = mobile === undefined ? [] : [`${key}.mobile`]
  const overrides = [...new Set([...overridesOf(rendering, key), ...stock])]
  const name = overrides.at(engine === 'godot4' ? 0 : -1) ?? key
  const quoted = (each: string): string => `${each}=${values.get(each)}`
  if (values.has(name)) return read(convert(name, values.get(name)!), quoted(name))
  const beaten = [...overrides, key].find((each) => values.has(each))
  const remark = beaten ? `, which wins over ${quoted(beaten)} on phones` : ''
  return assumed(convert(key, mobile ?? desktop), `Godot's default for ${name}${remark}`)
}

/**
 * The PCF taps for each value of the filter setting, in the renderer that a phone gets. With no project, that is the
 * version's default renderer.
 */
export function tapChoicesOf(engine: GodotRendering['engine'], rendering?: GodotRendering): Quality['taps'][] {
  const names = (key: string, defaults: Defaults, wanted: string): boolean =>
    rendering !== undefined && onAndroid(rendering, key, defaults, (_, text) => text === `"${wanted}"`).value
  if (engine === 'godot3')
    return names('quality/driver/driver_name', { desktop: '' }, 'GLES2') ? TAPS.gles2 : TAPS.gles3
  const isCompatibility = names('renderer/rendering_method', { desktop: '', mobile: '' }, 'gl_compatibility')
  return isCompatibility ? TAPS.compatibility : TAPS.mobile
}

function flagOf(key: string, text: string): boolean {
  if (text !== 'true' && text !== 'false') throw unexpected(key, text, 'true or false')
  return text === 'true'
}

function sizesOf(rendering: GodotRendering, sunKey: string, atlasKey: string): SourcedQuality {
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

function godot3Quality(rendering: GodotRendering): SourcedQuality {
  return {
    ...sizesOf(rendering, 'quality/directional_shadow/size', 'quality/shadow_atlas/size'),
    taps: onAndroid(rendering, 'quality/shadows/filter_mode', { desktop: '1', mobile: '0' }, (key, text) =>
      choiceOf(key, text, tapChoicesOf('godot3', rendering)),
    ),
  }
}

function godot4Quality(rendering: GodotRendering, warn: (message: string) => void): SourcedQuality {
  const [sun, local] = ['lights_and_shadows/directional_shadow/', 'lights_and_shadows/positional_shadow/']
  const counts = tapChoicesOf('godot4', rendering)
  const compatibility = counts === TAPS.compatibility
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
  const rendering = renderingOf(text)
  const { engine, version, values } = rendering
  const findings: Finding[] = []
  const warn = (message: string): void => {
    findings.push({ code: 'setting-not-modelled', severity: 'warning', subject: name, message })
  }
  if ([...values.keys()].some((key) => /quadrant_\d_subdiv/.test(key))) {
    warn("The atlas's quadrants are divided as Godot ships them, not as set. Its memory is the same; slots may differ.")
  }
  const onLight = "a new light's; it is set on the light, in the scene"
  const quality: SourcedQuality = {
    engine: read(engine, `config_version=${version}`),
    shadows: assumed(true, 'shadows are switched on light by light, in the scene'),
    ...(engine === 'godot3' ? godot3Quality(rendering) : godot4Quality(rendering, warn)),
    cascades: assumed(4, onLight),
    splits: assumed(
      splitsOf({ godot3, godot4 }[engine], { cascades: 4, splits: null }) as [number, number, number],
      onLight,
    ),
    distance: assumed(100, onLight),
    pixelLights: assumed(MAX_PIXEL_LIGHTS, 'Godot lights every pixel with every light that reaches it'),
  }
  const tier = tierOf(
    { name: 'default', files: [name], settings: entriesLike(/shadow\b|shadows?[/_]/, values) },
    quality,
  )
  return { tiers: [{ ...tier, android: true }], findings }
}

export function readGodotProject(file: EngineFile): ReadTiers {
  return within(file.name, () => readProject(file))
}
