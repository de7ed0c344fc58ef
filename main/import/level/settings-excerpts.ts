/**
 * The parts of a project's settings that bear on how its scenes are read. Only these travel in a bundle, since the
 * whole files may hold keys and passcodes.
 */
import { join } from 'node:path'
import { LIMITS } from '../../../core/base/limits.ts'
import { readProjectFile } from '../../../core/formats/settings/godot-project.ts'
import { cutDown } from '../../../core/formats/settings/unity-asset.ts'
import { readInput } from '../files.ts'
import { projectOf } from './find-project.ts'

const UNITY_FILES = ['QualitySettings', 'GraphicsSettings', 'ProjectSettings', 'TagManager', 'EditorSettings']
const UNITY_FIELDS = [
  'QualitySettings',
  'PerPlatformDefaultQuality',
  'CustomRenderPipeline',
  'LightsUseLinearIntensity',
  'ActiveColorSpace',
  'TransparencySortMode',
  'TransparencySortAxis',
  'SortingLayers',
  'SpritePackerMode',
  'Scenes',
  'BuildTargetDefaultTextureCompressionFormat',
]
const UNITY_ORIENTATION = 'defaultScreenOrientation|allowedAutorotateTo\\w+'

/** Ends each excerpt, as a comment. One that is unpacked must never be patched and put in place of the whole file. */
export const EXCERPT_MARK = 'Shadowbench wrote this excerpt. It cannot take the place of the whole file.'

/** The Unity reader sees no more than this of any project, so a level reads the same from its bundle. */
export function unityExcerpt(text: string): string {
  const { head, fields } = cutDown(text, new RegExp(`^(m_(${UNITY_FIELDS.join('|')})|${UNITY_ORIENTATION})$`))
  return text.includes('\0') ? '' : head + fields
}

function godotExcerpt(text: string): string {
  const { version, ...sections } = readProjectFile(text)
  const lines = Object.entries(sections).flatMap(([name, { values }]) => [
    `[${name}]`,
    ...[...values].map((entry) => entry.join('=')),
  ])
  return `config_version=${version}\n${lines.join('\n')}\n`
}

/** By the path of the whole file. One that cannot be read gave the level nothing, and has no excerpt. */
export async function settingsExcerpts(scene: string): Promise<[path: string, text: string][]> {
  const { legacyHookDecode } = await import('@exodus/bytes/encoding-lite.js')
  const { engine, root } = await projectOf(scene)
  const names = engine === 'godot' ? ['project.godot'] : UNITY_FILES.map((name) => `ProjectSettings/${name}.asset`)
  const excerptOf = engine === 'godot' ? godotExcerpt : unityExcerpt
  const mark = `\n${engine === 'godot' ? ';' : '#'} ${EXCERPT_MARK}\n`
  const excerpts: [string, string][] = []
  for (const path of root === undefined ? [] : names.map((name) => join(root, name))) {
    await readInput(path, LIMITS.settingsBytes)
      .then(({ bytes }) => excerpts.push([path, excerptOf(legacyHookDecode(bytes)) + mark]))
      .catch(() => {})
  }
  return excerpts
}
