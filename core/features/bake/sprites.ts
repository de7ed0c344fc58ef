/** Writes the user's sprites as pre-baked and re-padded atlases, from the same GPU atlases that the preview draws. */
import { snapped, union } from '../../base/box.ts'
import { InputError } from '../../base/errors.ts'
import type { Finding } from '../../base/finding.ts'
import type { OutputFile } from '../../base/output-file.ts'
import { presetFile } from '../../preset/file.ts'
import { setParams } from '../../preset/params.ts'
import type { Preset, PresetOf } from '../../preset/preset.ts'
import { sceneKinds, techniqueParams } from '../../preset/scene-kinds.ts'
import { spriteTechniqueOf } from '../../preset/techniques.ts'
import { spriteSceneOf, type Project } from '../../run/frame-planner.ts'
import type { SpriteScene } from '../../scene/sprite-scene.ts'
import { withUnscaledCaster } from '../../scenes/sprites/scales.ts'
import { scatterScale } from '../../scenes/sprites/scatter.ts'
import { makingPaintedAtlas } from '../../techniques/pre-baked/painted-atlas.ts'
import { paddedAtlas } from '../../techniques/shared/sprite/gpu-atlas.ts'
import { offsetShadowBox, reachOver, softEdged } from '../../techniques/shared/sprite/reach.ts'
import { BASELINE } from '../../techniques/shared/technique.ts'
import { bakeAtlas, type AtlasRecipe } from './atlas.ts'
import { copyShadow } from './paint.ts'

export interface SpriteBake {
  preBaked: boolean
  /** The technique to make room for, or null for no re-padded atlas. */
  paddedFor: string | null
}

/** Bakes both atlases. The padding is for the usual technique, or else for the preset's first that needs any. */
function usualSpriteBake({ techniques }: Preset): SpriteBake {
  const { usualTechnique } = sceneKinds.sprites
  const drawn = techniques.filter((id) => id !== BASELINE && spriteTechniqueOf(id).atlas !== 'painted')
  return { preBaked: true, paddedFor: drawn.includes(usualTechnique) ? usualTechnique : (drawn.at(0) ?? null) }
}

function preBakedRecipe(scene: SpriteScene): AtlasRecipe {
  const { atlas, view } = scene
  const { pages, packedFrames } = makingPaintedAtlas(scene).finish()
  return {
    packedFrames,
    reach: reachOver(scene),
    boxOf: ({ art }) => art,
    paint(index, into, shift) {
      const [{ page, rect }, { frame, art }] = [atlas.frames[index], packedFrames[index]]
      const painted = { page: pages[frame.page], rect: frame.rect, art }
      copyShadow(atlas.pages[page], rect, painted, into, shift, view.colorSpace === 'linear')
    },
  }
}

/**
 * An engine draws only the frame's rectangle, so that must grow to hold all that the preview's enlarged quads cover.
 */
function paddedRecipe(scene: SpriteScene, id: string): AtlasRecipe {
  const [technique, params] = [spriteTechniqueOf(id), techniqueParams(scene.view, id)]
  const reach = technique.reach(withUnscaledCaster(scene), params)
  const { shadow } = reach
  return {
    packedFrames: paddedAtlas({ ...scene, atlasAsIs: false }, technique.reach(scene, params)).packedFrames,
    reach,
    showsHiddenColour: technique.atlas === 'as-is',
    boxOf({ frame, alphaBounds, art }) {
      if (!alphaBounds || !shadow) return art
      const own = reach.slack > 0 ? softEdged(art, alphaBounds, reach) : art
      return snapped(union(own, offsetShadowBox(frame, alphaBounds, shadow)), 1)
    },
  }
}

/**
 * A preset that opens the baked files as they were previewed. The scatter's scale depends on the frames' source sizes,
 * which some formats have to enlarge, so it is fixed at its current value.
 */
function presetForBaked(preset: PresetOf<'sprites'>, scene: SpriteScene, paths: string[], technique: string): Preset {
  const { count, layout, scatter } = preset.params
  const scattered = count > 1 && Object.keys(layout).length === 0
  const size = scatter.size ?? Math.min(2048, Math.max(2, 1 / scatterScale(scene.atlas, scene.frames, 1)))
  const patch = { 'atlas.asIs': true, ...(scattered && { 'scatter.scale': scene.scale, 'scatter.size': size }) }
  const inputs = paths.map((path) => ({ path }))
  return { ...setParams(preset, patch), inputs, dependencies: [], techniques: [technique] }
}

/** The frames of a level that no caster shows. A shadow on a tile would fall on its neighbours as a seam. */
function sceneryOf(
  { isLevel, atlas: { frames } }: SpriteScene,
  { params: { layout } }: PresetOf<'sprites'>,
): Set<number> {
  const casting = new Set(Object.values(layout).flatMap(({ casts, frame }) => (casts ? (frame ?? frames[0].name) : [])))
  return new Set(isLevel ? [...frames.keys()].filter((index) => !casting.has(frames[index].name)) : [])
}

/** A level has only the frames that its camera sees, so its baked sheets cannot take the place of the game's. */
export function viewOnlyFindings({ level, art }: Project): Finding[] {
  if (!level || !art) return []
  const message =
    "Only the frames that this level's camera sees are baked, so a baked sheet lacks any others, such as the rest of " +
    'an animation. To replace art in the game, bake its atlas or folder.'
  return [{ code: 'baked-view-only', severity: 'warning', subject: art.name, message }]
}

/** A folder for each result, and beside it a preset that opens it as it was previewed. */
export function bakeSprites(project: Project, what = usualSpriteBake(project.preset)): OutputFile[] {
  const { preset, findings } = project
  if (preset.scene !== 'sprites') throw new InputError('only sprites have an atlas to bake')
  const lost = findings.find(({ code }) => code === 'frames-upside-down')
  if (lost)
    throw new InputError(`${lost.subject}: frames turned by 180° cannot be baked; pack the atlas with rectangles`)
  // Every frame but a level's scenery is baked, whether or not it casts on this screen.
  const scene = { ...spriteSceneOf(project), barePages: [] }
  const bake = (folder: string, recipe: AtlasRecipe, technique: string): OutputFile[] => {
    const { files, entries } = bakeAtlas(
      scene.atlas,
      { ...recipe, scenery: sceneryOf(scene, preset) },
      scene.view.texture.mipmaps,
    )
    const paths = entries.map((name) => `${folder}/${name}`)
    return [
      ...files.map(({ name, content }) => ({ name: `${folder}/${name}`, content })),
      presetFile(`${folder}.preset.json`, presetForBaked(preset, scene, paths, technique)),
    ]
  }
  const { preBaked, paddedFor: id } = what
  return [
    ...(preBaked ? bake('pre-baked', preBakedRecipe(scene), BASELINE) : []),
    ...(id === null ? [] : bake('re-padded', paddedRecipe(scene, id), id)),
  ]
}
