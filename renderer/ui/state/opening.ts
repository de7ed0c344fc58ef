/** Opens a project in the window, tracks the progress, and decides which of the current settings carry over. */
import { signal } from '@preact/signals'
import { leadProfile } from '../../../core/cost/profiles.ts'
import type { OpenedProject } from '../../../core/features/api/messages.ts'
import type { ExportProject } from '../../../core/features/export/export.ts'
import type { BuiltInName } from '../../../core/preset/built-in.ts'
import { getParam, setParams } from '../../../core/preset/params.ts'
import { defaultPreset, hasChosenTechniques, parsePreset, type Preset } from '../../../core/preset/preset.ts'
import { sceneKinds } from '../../../core/preset/scene-kinds.ts'
import { withLevel } from '../../../core/preset/with-level.ts'
import { qualityOf } from '../../../core/run/cases.ts'
import { plannerOf, type Project } from '../../../core/run/frame-planner.ts'
import { importedParams } from '../../../core/scenes/sprites/texture-imports.ts'
import { openBuiltIn, type OpenOptions } from '../../client.ts'
import {
  attempt,
  budget,
  conditions,
  conditionsIn,
  settingsKeyOf,
  lastUsed,
  phone,
  presetProfiles,
  project,
  showError,
  show,
} from './session.ts'

/** Null while nothing is being opened. There is no fraction until the work has begun. */
export const opening = signal<{ stage: string; fraction?: number } | null>(null)

let controller: AbortController | undefined

function isDrawable(candidate: Project): boolean {
  try {
    plannerOf(candidate)
    return true
  } catch {
    return false
  }
}

function withLastSettings(opened: Project): Project {
  const last = lastUsed.get(settingsKeyOf(opened))
  if (!last) return opened

  // A 2D level's tier does not pass to other sprites.
  const { tiers, overrides } =
    opened.preset.tiers.length > 0 || opened.preset.scene === 'sprites' ? opened.preset : last.preset
  const preset = parsePreset({
    ...opened.preset,
    params: last.preset.params,
    techniques: hasChosenTechniques(last.preset) ? last.preset.techniques : undefined,
    tiers,
    overrides,
  })
  const own = opened.level?.params ?? (preset.scene === 'sprites' ? importedParams(opened.art!.pages) : {})
  const kept = { ...opened, preset: setParams(preset, own) }
  // A model that was exported again keeps its edits, unless something that they name has gone.
  if (preset.scene === 'model' && last.modelName === opened.model?.name && isDrawable(kept)) return kept
  return withNamesOf(opened.preset, kept)
}

/** A frame's name means nothing in other art, so the settings that hold names are taken from `fresh`. */
function withNamesOf(fresh: Preset, subject: Project): Project {
  const patch = Object.fromEntries(sceneKinds[fresh.scene].artParams.map((path) => [path, getParam(fresh, path)]))
  return { ...subject, preset: setParams(subject.preset, patch) }
}

/** The open settings on art that was read again, unless something that they name has gone. */
export function withNewArt({ preset }: Project, opened: Project): Project {
  const { inputs, dependencies, backdrop } = opened.preset
  // A level's tiers and layout come from its files, like its art.
  const { tiers } = opened.level ? opened.preset : preset
  const read = { ...opened, preset: withLevel({ ...preset, inputs, dependencies, backdrop, tiers }, opened.model) }
  const kept = opened.level && opened.art ? withNamesOf(opened.preset, read) : read
  return isDrawable(kept) ? kept : withNamesOf(defaultPreset(preset.scene), kept)
}

/** Settings and a model may be opened in either order. */
function withOpenTiers(opened: Project, { preset: { tiers }, level }: Project): Project {
  return opened.model && opened.preset.tiers.length === 0 && !level
    ? { ...opened, preset: { ...opened.preset, tiers } }
    : opened
}

/** If only engine settings were opened, applies their tiers to the current 3D scene. Otherwise it returns undefined. */
function withImportedTiers(current: Project, opened: OpenedProject): ExportProject | undefined {
  const { tiers, dependencies } = opened.preset
  if (tiers.length === 0 || opened.model || opened.level || !qualityOf(current.preset.params)) return undefined
  const replaced = current.preset.tiers.flatMap(({ name, files }) => [name, ...files])
  return {
    ...current,
    settings: opened.settings,
    preset: parsePreset({
      ...current.preset,
      tiers,
      overrides: [],
      dependencies: [...current.preset.dependencies, ...dependencies],
    }),
    findings: [...current.findings.filter(({ subject }) => !replaced.includes(subject)), ...opened.findings],
  }
}

/** A screenshot and the art to put on it may be opened in either order. */
function withOpenBackdrop(opened: Project, { backdrop, preset }: Project): Project {
  if (opened.preset.scene !== 'sprites') return opened
  return { ...opened, backdrop, preset: { ...opened.preset, backdrop: preset.backdrop } }
}

function adopt(opened: OpenedProject): void {
  const current = project.peek()
  if (current && !opened.openedPreset) {
    show(
      withImportedTiers(current, opened) ?? withOpenBackdrop(withOpenTiers(withLastSettings(opened), current), current),
    )
    // What was set over one project's tiers does not hold over another's.
    if (opened.preset.tiers.length > 0) conditions.value = { ...conditions.peek(), overrides: [] }
    return
  }
  const lead = leadProfile(opened.preset)
  show(opened)
  phone.value = lead
  budget.value = opened.preset.budget
  conditions.value = conditionsIn(opened.preset)
  presetProfiles.value = opened.preset.profiles
}

export function cancelOpening(): void {
  controller?.abort()
  opening.value = null
}

/** Shows what `start` opens, unless it is cancelled or superseded meanwhile. `start` resolves to null for a cancel. */
export async function open(
  start: (options: OpenOptions) => Promise<OpenedProject | null>,
  take = adopt,
): Promise<void> {
  cancelOpening()
  const { signal: abort } = (controller = new AbortController())
  opening.value = { stage: 'Opening' }
  const onProgress: OpenOptions['onProgress'] = (progress) => {
    if (!abort.aborted) opening.value = progress
  }
  const [outcome] = await Promise.allSettled([start({ signal: abort, onProgress })])
  if (abort.aborted) return
  opening.value = null
  if (outcome.status === 'rejected') return showError(outcome.reason)
  const opened = outcome.value
  if (opened) attempt(() => take(opened))
}

export function openScene(name: BuiltInName): void {
  // A built-in scene is not treated as a preset, so that it keeps the artist's phone, budget and settings.
  void open(async (options) => ({ ...(await openBuiltIn(name, options)), openedPreset: false }))
}
