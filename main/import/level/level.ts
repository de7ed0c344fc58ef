/** Reads an engine's scene, or the main scene of a project, with the reader of its engine. */
import { statSync } from 'node:fs'
import { basename, extname, resolve } from 'node:path'
import { InputError } from '../../../core/base/errors.ts'
import type { Finding } from '../../../core/base/finding.ts'
import type { OnOpenProgress, ProjectScene } from '../../../core/features/api/messages.ts'
import type { LevelEngine } from '../../../core/scene/model.ts'
import { portablePath } from '../../paths.ts'
import { FileSet } from '../file-set.ts'
import { withErrorContext, type HashedFile } from '../files.ts'
import { isLevel, type Inputs } from '../inputs.ts'
import { levelCounts } from '../model/summary.ts'
import type { OpenRequest } from '../project.ts'
import { checkArtIsThere } from '../references.ts'
import { followedIntoProject, projectIn, projectOf, type EngineProject } from './find-project.ts'
import { NothingToDraw, NotDrawn } from './not-drawn.ts'
import type { LevelContent, LevelReader } from './reader.ts'

export type ImportedLevel = LevelContent & {
  path: string
  project: EngineProject
  /** Every file that the level was made from, by absolute path. */
  files: HashedFile[]
}

/** So many scenes of a project are tried, in search of one that draws something. */
const MAX_TRIED = 12
/** A scene with this many objects is surely no prop, and ends the search. */
const OBJECTS_OF_A_LEVEL = 100

async function readerOf(engine: LevelEngine): Promise<LevelReader> {
  if (engine === 'godot') return (await import('./godot/reader.ts')).godotReader
  return (await import('./unity/reader.ts')).unityReader
}

/** Throws an InputError that names the scene and the cause. */
export async function importLevel(path: string, onProgress: OnOpenProgress = () => {}): Promise<ImportedLevel> {
  const [subject, files, notDrawn] = [basename(path), new FileSet(), new NotDrawn()]
  onProgress({ stage: 'Reading the scene', fraction: 0 })
  const project = await projectOf(path)
  const reader = await readerOf(project.engine)
  const content = await withErrorContext(subject, 'the scene is damaged or malformed', async () => {
    const read = await reader.read({ path, root: project.root, files, notDrawn, onProgress })
    if ('art' in read || read.model.nodes.length > 0) return read
    const leftOut = notDrawn.findings(subject).map(({ message }) => `. ${message.slice(0, -1)}`)
    const advice = project.root === undefined ? '. It is in no project, so open it from inside its own' : ''
    throw new NothingToDraw(`it has no mesh or sprite to draw${leftOut.join('')}${advice}`)
  })
  const findings = [...notDrawn.findings(subject), ...content.findings]
  return { ...content, findings, path, project, files: files.hashes() }
}

/** The scenes of the project that the request's one input belongs to, those of its build first. */
export async function listScenes({ inputs, folder }: OpenRequest): Promise<ProjectScene[]> {
  const { engine, root, hasSettings } = await projectOf(resolve(folder, inputs[0]))
  if (root === undefined || !hasSettings) return []
  const { built, others } = await (await readerOf(engine)).scenesIn(root)
  return [...built, ...others].map((path) => ({ path: portablePath(folder, path), name: portablePath(root, path) }))
}

function objectCount(level: ImportedLevel | undefined): number {
  if (!level) return 0
  return 'art' in level ? Object.keys(level.params.layout as object).length : levelCounts(level.model).meshes
}

function largestFirst(paths: string[]): string[] {
  const sizes = new Map(paths.map((path) => [path, statSync(path, { throwIfNoEntry: false })?.size ?? 0]))
  return [...paths].sort((a, b) => sizes.get(b)! - sizes.get(a)!)
}

/**
 * The first scene of the build that draws something, since a game often starts on a menu. Failing those, it is the
 * fullest of the largest files, since a prop has a scene file too. Undefined for a project with no scenes.
 */
async function importMainLevel(
  { engine, root }: EngineProject & { root: string },
  onProgress?: OnOpenProgress,
): Promise<ImportedLevel | undefined> {
  const { built, others } = await (await readerOf(engine)).scenesIn(root)
  const errors: InputError[] = []
  const tryReading = (path: string): Promise<ImportedLevel | undefined> =>
    importLevel(path, onProgress).catch((error: unknown) => {
      // A fault in a scene of the build is reported, and another scene does not stand in for it.
      if (!(error instanceof (built.includes(path) ? NothingToDraw : InputError))) throw error
      return void errors.push(error)
    })
  let level: ImportedLevel | undefined
  for (const path of built.slice(0, MAX_TRIED)) level ??= await tryReading(path)
  for (const path of level ? [] : largestFirst(others).slice(0, MAX_TRIED)) {
    const other = await tryReading(path)
    if (objectCount(other) > objectCount(level)) level = other
    if (objectCount(level) >= OBJECTS_OF_A_LEVEL) break
  }
  if (!level && errors.length > 0) throw errors[0]
  if (!level || level.path === built[0]) return level
  const why = built.length > 0 ? `Its main scene, ${basename(built[0])}, draws nothing` : 'It has no main scene'
  const chosen: Finding = {
    code: 'scene-chosen',
    severity: 'warning',
    subject: basename(root),
    message: `${why}, so the figures are for ${portablePath(root, level.path)}.`,
    fix: { text: `To see another level, open its ${extname(level.path)} file.` },
  }
  return { ...level, findings: [chosen, ...level.findings] }
}

/**
 * The level that was named, or that a preset names, or the main one of a project's folder that was named alone.
 * Beside anything else, such a folder stands for its settings.
 */
export async function levelAmong(inputs: Inputs, onProgress?: OnOpenProgress): Promise<ImportedLevel | undefined> {
  const { source, level, models, settings, others } = inputs
  if (level !== undefined) return importLevel(await followedIntoProject(level), onProgress)
  if (models.length + others.length > 0) return undefined
  if (source) {
    const saved = source.preset.inputs.map(({ path }) => resolve(source.folder, path)).find(isLevel)
    if (saved === undefined) return undefined
    await checkArtIsThere([saved])
    return importLevel(saved, onProgress)
  }
  const project = settings.length === 1 ? await projectIn(settings[0]) : undefined
  return project && importMainLevel(project, onProgress)
}
