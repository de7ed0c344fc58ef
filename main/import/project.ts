/** Turns what the user named (built-in scenes, presets, art) into a project. */
import { basename, dirname, extname, join, resolve } from 'node:path'
import type { OpenedProject } from '../../core/api/messages.ts'
import { profilesOf } from '../../core/cost/profiles.ts'
import { InputError, messageOf } from '../../core/errors.ts'
import type { Finding } from '../../core/finding.ts'
import { LIMITS } from '../../core/formats/limits.ts'
import type { AssetRef } from '../../core/preset/asset.ts'
import { defaultPreset, parsePreset, type Preset } from '../../core/preset/preset.ts'
import { sceneKinds, type SceneName } from '../../core/scene/kinds.ts'
import { portablePath } from '../paths.ts'
import { importArt } from './art.ts'
import { blaming, kindOf, readInput } from './files.ts'

export interface OpenRequest {
  inputs: string[]
  /** Inputs are relative to this, and so are the paths in the project's preset. */
  folder: string
  /** Holds the built-in art. */
  appFolder: string
}

interface Source {
  preset: Preset
  /** What its paths are relative to. */
  folder: string
}

/** A preset file or a run record. Null for any other file, which may be art. */
async function readPresetFile(path: string): Promise<Source | null> {
  if (extname(path).toLowerCase() !== '.json' || (await kindOf(path)) !== 'file') return null
  const { legacyHookDecode } = await import('@exodus/bytes/encoding-lite.js')
  const text = legacyHookDecode((await readInput(path, LIMITS.descriptorBytes)).bytes)
  if (!/"scene"\s*:\s*"/.test(text) || /"frames"\s*:/.test(text)) return null
  return blaming(basename(path), 'the preset is malformed', () => {
    let document: { preset?: unknown }
    try {
      document = JSON.parse(text) as typeof document
    } catch (error) {
      throw new InputError(`the JSON is cut off or malformed (${messageOf(error)})`)
    }
    const preset = parsePreset(document.preset ?? document)
    profilesOf(preset)
    return { preset, folder: dirname(path) }
  })
}

function changedArt({ preset, folder }: Source, hashes: Map<string, string>): Finding[] {
  return [...preset.inputs, ...preset.dependencies]
    .filter(({ path, sha256 }) => sha256 !== undefined && hashes.get(resolve(folder, path)) !== sha256)
    .map(({ path }) => ({
      code: 'art-changed',
      severity: 'warning',
      subject: basename(path),
      message: `${basename(path)} is not the file that the preset was saved with, so the figures may differ.`,
    }))
}

export async function openProject({ inputs, folder, appFolder }: OpenRequest): Promise<OpenedProject> {
  const sources: Source[] = []
  const given: string[] = []
  const findings: Finding[] = []
  for (const input of inputs) {
    const path = resolve(folder, input)
    const builtIn = Object.hasOwn(sceneKinds, input)
    const source = builtIn ? { preset: defaultPreset(input as SceneName), folder } : await readPresetFile(path)
    if (source) sources.push(source)
    else given.push(path)
    if (builtIn && (await kindOf(path))) {
      const message = `"${input}" is the built-in scene, not the file or folder of that name.`
      findings.push({
        code: 'built-in-name',
        severity: 'info',
        subject: input,
        message,
        fix: { text: `Write ./${input} for yours.` },
      })
    }
  }
  if (sources.length > 1) throw new InputError(`${inputs.join(', ')}: only one preset or built-in scene can be opened`)
  const source = sources.at(0) ?? { preset: defaultPreset('sprites'), folder }
  const { preset } = source
  const openedPreset = sources.length > 0
  // Art that is given beside a preset takes the place of the preset's own.
  const paths = given.length > 0 ? given : preset.inputs.map(({ path }) => resolve(source.folder, path))
  if (preset.scene !== 'sprites') {
    if (paths.length > 0) throw new InputError(`${basename(paths[0])}: the ${preset.scene} takes no art of yours`)
    return { preset, art: null, findings, openedPreset }
  }
  if (paths.length === 0) {
    const { atlas } = await importArt([join(appFolder, 'art', 'woodland.json')])
    return { preset, art: atlas, findings, openedPreset }
  }
  const art = await importArt(paths)
  const hashes = new Map(art.files.map(({ path, sha256 }) => [path, sha256]))
  const refTo = (path: string): AssetRef => ({ path: portablePath(folder, path), sha256: hashes.get(path) })
  const dependencies = [...hashes.keys()].filter((path) => !paths.includes(path))
  return {
    preset: { ...preset, inputs: paths.map(refTo), dependencies: dependencies.map(refTo) },
    art: art.atlas,
    findings: [...findings, ...art.findings, ...(given.length > 0 ? [] : changedArt(source, hashes))],
    openedPreset,
  }
}
