/** A project as it goes over the network: all that decides its frames, and nothing that tells of the user's files. */
import type { Project } from '../../run/frame-planner.ts'

export function sharedProject({ preset, art, model }: Project): Project {
  // Loose images' frames are named by their paths.
  const shown = art?.frames.findIndex(({ name }) => name === preset.params.sprite) ?? -1
  return {
    preset: {
      ...preset,
      inputs: [],
      dependencies: [],
      gpus: [],
      profiles: [],
      params: shown < 0 ? preset.params : { ...preset.params, sprite: `${shown}` },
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
