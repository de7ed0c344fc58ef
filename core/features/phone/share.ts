/**
 * A project as it is sent to a phone: everything that affects its frames, and no names or paths of the user's files.
 */
import type { Preset } from '../../preset/preset.ts'
import type { Project } from '../../run/frame-planner.ts'
import type { Atlas } from '../../scene/atlas.ts'

/** Frames of loose images are named by their paths, so the selected frame is referred to by its index instead. */
function withFrameNumber(preset: Preset, art: Atlas | null): Preset {
  if (preset.scene !== 'sprites') return preset
  const shown = art?.frames.findIndex(({ name }) => name === preset.params.sprite) ?? -1
  return shown < 0 ? preset : { ...preset, params: { ...preset.params, sprite: `${shown}` } }
}

export function sharedProject({ preset, art, model }: Project): Project {
  return {
    preset: {
      ...withFrameNumber(preset, art),
      inputs: [],
      dependencies: [],
      gpus: [],
      profiles: [],

      tiers: preset.tiers.map(({ name, android, patch }) => ({
        name,
        android,
        patch,
        files: [],
        values: [],
        settings: {},
      })),
    },
    art: art && {
      name: 'the art',
      pages: art.pages.map(({ image, premultiplied }, index) => ({ name: `${index}`, image, premultiplied })),
      frames: art.frames.map((frame, index) => ({ ...frame, name: `${index}` })),
      animations: {},
      sources: [],
    },
    model: model && { ...model, name: 'the model' },
    findings: [],
  }
}
