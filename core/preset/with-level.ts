/** What an engine's level adds to the preset that opens it. */
import { read, withQuality, type SourcedQuality } from '../engines/shared/tier.ts'
import type { Model } from '../scene/model.ts'
import { hasChosenTechniques, parsePreset, type Preset } from './preset.ts'

/** Godot keeps cascades on each sun. A tier has one set, so it takes that of the brightest sun that casts. */
function sunQuality({ lights }: Model): SourcedQuality {
  const sun = lights
    .filter(({ flags }) => flags?.cascades && !flags.isSkyOnly)
    .sort((a, b) => Number(b.flags!.casts) - Number(a.flags!.casts) || b.intensity - a.intensity)
    .at(0)
  if (!sun) return {}
  const { count, splits, distance } = sun.flags!.cascades!
  const note = `set on ${sun.id}, in the scene`
  return { cascades: read(count, note), splits: read(splits, note), distance: read(distance, note) }
}

/** Gives every tier the sun's own cascades, and compares a mix by default if something in the level moves. */
export function withLevel(preset: Preset, model?: Model | null): Preset {
  const hasMovers = model?.nodes.some(({ flags }) => flags?.casts && flags.moves) ? true : undefined
  if (preset.scene !== 'model' || (!model?.engine && !preset.hasMovers)) return preset
  const quality = model ? sunQuality(model) : {}
  return parsePreset({
    ...preset,
    hasMovers,
    techniques: hasChosenTechniques(preset) ? preset.techniques : undefined,
    tiers: preset.tiers.map((tier) => withQuality(tier, quality)),
  })
}
