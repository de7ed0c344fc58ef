/** Shadow variables in Unreal's ini files, set in the tier's own section so that they outrank what it inherits. */
import type { Quality } from '../../engines/quality.ts'
import type { EngineFile } from '../../formats/engine-file.ts'
import { extensionOf } from '../../formats/names.ts'
import { inLayerOrder, LIGHT, PROJECT_SECTIONS, readUnreal } from '../../formats/unreal.ts'
import type { Editor } from './editor.ts'
import { setting, type Setting, type SettingsWriter } from './writer.ts'

const BEST_FILTER = 5

function settingsFor({ shadows, mapSize, cascades, distance, pixelLights }: Quality): Setting[] {
  const scale = distance === null ? null : Number((distance / LIGHT.distanceMetres).toPrecision(7))
  return [
    ...setting(['shadows'], 'r.ShadowQuality', shadows ? BEST_FILTER : 0),
    ...setting(['mapSize'], 'r.Shadow.MaxCSMResolution', mapSize),
    ...['MaxCascades', 'MaxMobileCascades'].flatMap((key) => setting(['cascades'], `r.Shadow.CSM.${key}`, cascades)),
    ...setting(['distance'], 'r.Shadow.DistanceScale', scale),
    ...setting(['pixelLights'], 'r.MobileNumDynamicPointLights', pixelLights > 0 ? pixelLights - 1 : null),
  ]
}

interface Line {
  editor: Editor
  index: number
  text: string
  /** In lower case. */
  section: string
}

function linesOf(editor: Editor): Line[] {
  let section = ''
  return editor.lines.map((line, index) => {
    const text = line.trim().toLowerCase()
    section = /^\[([^\]]*)\]/.exec(text)?.[1].trim().replace(/\s+/g, ' ') ?? section
    return { editor, index, text, section }
  })
}

export const unreal: SettingsWriter = {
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
    const sections = name.startsWith('shadowquality@') ? [name] : PROJECT_SECTIONS
    const own = profile.length > 0 ? profile : sections.flatMap((each) => all.filter(({ section }) => section === each))
    let end: Pick<Line, 'editor' | 'index'> | undefined = own.at(-1)

    const write = ({ key, value }: Setting): void => {
      const variable = `${key.replaceAll('.', '\\.')}\\s*=\\s*"?`
      const sets = new RegExp(`^[+.]?${profile.length > 0 ? 'CVars\\s*=\\s*"?' : ''}${variable}`, 'i')
      const line = own.filter(({ text }) => sets.test(text)).at(-1)
      if (line)
        return line.editor.replace([line.index, line.index], new RegExp(`(?<=${variable})[\\w.+-]+`, 'i'), value)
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
      settingsFor,
      write,
      notes: [
        `The light needs a dynamic shadow distance of ${LIGHT.distanceMetres} m, which is scaled, and ${LIGHT.cascades} cascades, which are limited.`,
        ...(profile.length > 0 ? ['Profiles that are based on this one inherit its changes.'] : []),
      ],
    }
  },
}
