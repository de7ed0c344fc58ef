/** Shadow values in project.godot. They are written as overrides for phones, so the desktop keeps its own. */
import type { Quality } from '../../engines/quality.ts'
import { readGodotProject, statementsOf } from '../../formats/godot-project.ts'
import type { Editor } from './editor.ts'
import { splitsOf } from './splits.ts'
import { numberAmong, setting, type Setting, type SettingsWriter } from './writer.ts'

const MOBILE = '.mobile'

function lightSettings(quality: Quality): Setting[] {
  const light = 'on the directional light, in the scene'
  return [
    ...setting(['shadows'], 'shadow_enabled', quality.shadows, 'on each light, in the scene'),
    ...setting(['cascades'], 'directional_shadow_mode', numberAmong([1, 2, 4], quality.cascades), light),
    ...splitsOf(quality).flatMap((share, at) =>
      setting(['splits'], `directional_shadow_split_${at + 1}`, share, light),
    ),
    ...setting(['distance'], 'directional_shadow_max_distance', quality.distance, light),
  ]
}

function atlasSide({ castingLights, localMapSize }: Quality): number {
  return castingLights === 'all' ? localMapSize : 0
}

function godot3Settings(quality: Quality, isGles2 = false): Setting[] {
  const filter = numberAmong([1, 5, isGles2 ? 16 : 13], quality.taps)
  return [
    ...setting(['mapSize'], `quality/directional_shadow/size${MOBILE}`, quality.mapSize),
    ...setting(['localMapSize', 'castingLights'], `quality/shadow_atlas/size${MOBILE}`, atlasSide(quality)),
    ...setting(['taps'], `quality/shadows/filter_mode${MOBILE}`, filter),
    ...lightSettings(quality),
  ]
}

function godot4Settings(quality: Quality, isCompatibility = false): Setting[] {
  const [sun, local] = ['lights_and_shadows/directional_shadow/', 'lights_and_shadows/positional_shadow/']
  const filter = numberAmong(isCompatibility ? [1, 1, 5, 5, 13] : [1, 1, 4, 8, 16, 32], quality.taps)
  const is16 = quality.depthBits === 24 ? undefined : quality.depthBits === 16
  return [
    ...setting(['mapSize'], `${sun}size${MOBILE}`, quality.mapSize),
    ...setting(['localMapSize', 'castingLights'], `${local}atlas_size${MOBILE}`, atlasSide(quality)),
    ...[sun, local].flatMap((light) => setting(['taps'], `${light}soft_shadow_filter_quality${MOBILE}`, filter)),
    ...[`${sun}16_bits`, `${local}atlas_16_bits`].flatMap((key) => setting(['depthBits'], key + MOBILE, is16)),
    ...lightSettings(quality),
  ]
}

/** The lines of `[rendering]`, with its heading under the empty key. */
function renderingLines({ source }: Editor): Map<string, number> {
  const lines = new Map<string, number>()
  let inside = false
  for (const { line, text } of statementsOf(source.text)) {
    const statement = text.trim()
    const isHeading = statement.startsWith('[')
    if (isHeading) inside = statement.slice(1, -1).trim() === 'rendering'
    if (inside && statement !== '') lines.set(isHeading ? '' : statement.split('=')[0].trim(), line - 1)
  }
  return lines
}

function writerOf(settingsFor: typeof godot3Settings, otherRenderer: RegExp): SettingsWriter {
  return {
    place: 'the [rendering] section of project.godot',
    settingsFor,
    open(tier, editors) {
      const at = editors.findIndex(({ source }) => source.name === tier.files[0])
      if (at < 0) return undefined
      const editor = editors[at]
      const lines = renderingLines(editor)
      const write = ({ key, value }: Setting): void => {
        const line = lines.get(key.replace(MOBILE, '.android')) ?? lines.get(key)
        if (line !== undefined) return editor.replace([line, line], /(?<==\s*)[^\s;]+/, value)
        if (!lines.has('')) {
          lines.set('', editor.lines.length - 1)
          editor.addAfter(lines.get('')!, '[rendering]')
        }
        const heading = lines.get('')!
        // Godot leaves a blank line under a heading.
        editor.addAfter(editor.lines[heading + 1]?.trim() === '' ? heading + 1 : heading, `${key}=${value}`)
      }
      return {
        read: (files) => readGodotProject(files[at]).tiers[0].patch,
        settingsFor: (quality) => settingsFor(quality, otherRenderer.test(editor.source.text)),
        write,
        notes: [],
      }
    },
  }
}

export const godot3 = writerOf(godot3Settings, /^quality\/driver\/driver_name[.\w]*\s*=\s*"GLES2"/m)
export const godot4 = writerOf(
  godot4Settings,
  /^renderer\/rendering_method\.(mobile|android)\s*=\s*"gl_compatibility"/m,
)
