/** Shadow variables in Unreal's ini files, set in the tier's own section so that they outrank what it inherits. */
import { extensionOf } from '../../base/names.ts'
import type { SettingsEditor } from '../../formats/settings/editor.ts'
import type { EngineFile } from '../../formats/settings/engine-file.ts'
import { sectionNameOf } from '../../formats/settings/unreal-config.ts'
import type { Quality } from '../../params/quality.ts'
import { setting, type Setting, type SettingsWriter } from '../shared/settings-writer.ts'
import { inLayerOrder, losesOnAndroid, MOVE_TO_ANDROID, PROJECT_SECTIONS, readUnreal } from './read-settings.ts'
import { CSM_SIZE, LIGHT, MAX_DISTANCE_SCALE, POINT_LIGHTS } from './stock.ts'

/** The highest `r.ShadowQuality` of the engine's Android levels. On phones it only switches shadows on. */
const SHADOWS_ON = 2

function settingsFor({ shadows, mapSize, cascades, distance, pixelLights }: Quality, inLevel = false): Setting[] {
  const scale = Number(((distance ?? Infinity) / LIGHT.distanceMetres).toPrecision(7))
  // A limit of no cascades turns shadows off too.
  const limits: Setting['gives'] = shadows ? ['shadows', 'cascades'] : []
  const notScalable = inLevel ? 'in DefaultEngine.ini; a scalability level cannot set it' : undefined
  return [
    ...setting(['shadows'], 'r.ShadowQuality', shadows ? SHADOWS_ON : 0),
    ...setting(['mapSize'], CSM_SIZE, mapSize),
    ...['MaxCascades', 'MaxMobileCascades'].flatMap((key) => setting(limits, `r.Shadow.CSM.${key}`, cascades)),
    ...setting(['distance'], 'r.Shadow.DistanceScale', scale <= MAX_DISTANCE_SCALE ? scale : null),
    ...setting(['pixelLights'], POINT_LIGHTS, pixelLights > 0 ? pixelLights - 1 : null, notScalable),
  ]
}

interface Line {
  editor: SettingsEditor
  index: number
  text: string
  /** In lower case. */
  section: string
}

function linesOf(editor: SettingsEditor): Line[] {
  let section = ''
  return editor.lines.map((line, index) => {
    const text = line.trim().toLowerCase()
    section = sectionNameOf(text) ?? section
    return { editor, index, text, section }
  })
}

export const unrealWriter: SettingsWriter = {
  place: 'a profile of Config/DefaultDeviceProfiles.ini, each as +CVars=key=value',
  settingsFor,
  open(tier, editors) {
    const layersOf = <File extends EngineFile>(files: File[]): File[] =>
      inLayerOrder(files.filter(({ name }) => extensionOf(name) === 'ini'))
    const layers = layersOf(editors.map((editor) => ({ ...editor.source, editor })))
    if (layers.length === 0 || !readUnreal(layers).tiers.some(({ name }) => name === tier.name)) return undefined
    const all = layers.flatMap(({ editor }) => linesOf(editor)).filter(({ text }) => text !== '')
    const name = tier.name.toLowerCase()
    const profile = all.filter(({ section }) => section === `${name} deviceprofile`)
    const inLevel = profile.length === 0 && name.startsWith('shadowquality@')
    const sections = inLevel ? [name] : PROJECT_SECTIONS
    const own = profile.length > 0 ? profile : sections.flatMap((each) => all.filter(({ section }) => section === each))
    let end: Pick<Line, 'editor' | 'index'> | undefined = own.at(-1)

    const write = ({ key, value }: Setting): void => {
      const variable = `${key.replaceAll('.', '\\.')}\\s*=\\s*"?`
      const sets = new RegExp(`^[+.]?${profile.length > 0 ? 'CVars\\s*=\\s*"?' : ''}${variable}`, 'i')
      const line = own.filter(({ text }) => sets.test(text)).at(-1)
      if (line)
        return line.editor.replace(
          [line.index, line.index],
          new RegExp(`(?=[\\w.+-])(?<=${variable})[\\w.+-]+`, 'i'),
          value,
        )
      if (!end) {
        const { editor } = layers[0]
        end = { editor, index: editor.lines.length - 1 }
        editor.addAfter(end.index, '[SystemSettings]')
      }
      end.editor.addAfter(end.index, `${profile.length > 0 ? '+CVars=' : ''}${key}=${value}`)
    }
    return {
      read: (files) =>
        readUnreal(layersOf(files)).tiers.find(
          (each) => each.name === tier.name || (tier.name === 'default' && each.android),
        )!.patch,
      settingsFor: (quality) => settingsFor(quality, inLevel),
      write,
      notes: [
        `The light needs a dynamic shadow distance of ${LIGHT.distanceMetres} m, which is scaled, and ${LIGHT.cascades} cascades, which are limited. A new one in Unreal 5 has both.`,
        ...(inLevel && own.some(({ editor }) => losesOnAndroid(editor.source.name, name))
          ? [`On Android the engine's own file overrides this one. ${MOVE_TO_ANDROID}`]
          : []),
        ...(profile.length > 0 ? ['Profiles that are based on this one inherit its changes.'] : []),
      ],
    }
  },
}
