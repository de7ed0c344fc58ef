/** What is wrong with an atlas for the chosen shadow, and what breaks its batch. */
import { SIDES } from '../../base/box.ts'
import type { Finding } from '../../base/finding.ts'
import { someOf } from '../../base/names.ts'
import { formatCount } from '../../base/units.ts'
import { setParams } from '../../preset/params.ts'
import { hasChosenTechniques, type Preset } from '../../preset/preset.ts'
import { sceneKinds, techniqueParams } from '../../preset/scene-kinds.ts'
import { spriteTechniqueOf, spriteTechniques } from '../../preset/techniques.ts'
import { plannerOf, type FramePlanner, type Project } from '../../run/frame-planner.ts'
import type { SpriteScene } from '../../scene/sprite-scene.ts'
import { representativeSprites } from '../../scenes/sprites/scales.ts'
import type { SidePadding } from '../../techniques/shared/sprite/padding.ts'
import { BASELINE } from '../../techniques/shared/technique.ts'
import { note, warning, type Diagnosis } from './check-context.ts'
import { hiddenColourOf, looksPremultiplied } from './sprite-colour.ts'
import { paddingReport, type Bleed, type FrameReport } from './sprite-padding.ts'

/** The codes of the findings that are made for each frame, each with a message that suits a group of frames. */
export const FRAME_FAULTS: Record<string, string> = {
  'shadow-clipped': "The shadow is cut off at the frame's edge.",
  'neighbour-bleeds': "A neighbour or the page's edge bleeds in.",
}

/** Drawn smaller than this, bilinear filtering skips texels. */
const SHIMMER_SCALE = 0.5

/** A sprite count low enough that art of any size stays within the limit on pixels drawn. */
const BARE_ART_COUNT = 50

/** Art that comes with no preset is judged as the engine would get it: unpadded, and at a pixel for each texel. */
export function asTheEngineGetsIt(preset: Preset): Preset {
  if (preset.scene !== 'sprites') return preset
  return setParams(preset, { 'atlas.asIs': true, 'scatter.size': null, count: BARE_ART_COUNT })
}

/** Where no technique has been chosen, the usual one stands for all. */
export function withOneSpriteTechnique(preset: Preset): Preset {
  if (preset.scene !== 'sprites' || hasChosenTechniques(preset)) return preset
  return { ...preset, techniques: [sceneKinds.sprites.usualTechnique] }
}

/** `right 2 of 8, bottom 0 of 8`, for the sides that lack room. */
export function shortSides(rooms: FrameReport['margin']): string {
  const lacks = ({ needs, has }: SidePadding): boolean => has < needs
  return SIDES.filter((side) => lacks(rooms[side]))
    .map((side) => `${side} ${rooms[side].has} of ${rooms[side].needs}`)
    .join(', ')
}

export function sourcesOf(bleeds: Bleed[]): string {
  const words = { loose: 'texels of no frame', edge: "the page's edge" }
  return someOf([...new Set(bleeds.map(({ from }) => (typeof from === 'string' ? words[from] : `"${from.frame}"`)))])
}

function frameFindings(scene: SpriteScene, technique: string): Diagnosis[] {
  const fix: [string, Record<string, unknown>?] =
    spriteTechniqueOf(technique).atlas === 'as-is'
      ? ['Use one-pass, or write a re-padded atlas with shadowbench bake.']
      : ['Write a re-padded atlas with shadowbench bake, or pad it in memory', { 'atlas.asIs': false }]
  return paddingReport(scene, technique).flatMap(({ name, margin, gap, clipped, bleeds }) => {
    const cut = `Under ${technique} the shadow is cut off. Texels of margin that it has, of those it needs: ${shortSides(margin)}.`
    const bled = `Under ${technique} it picks up ${sourcesOf(bleeds)}. Clear texels around it, of those it needs: ${shortSides(gap)}.`
    return [
      ...(clipped.length > 0 ? [warning('shadow-clipped', name, cut, ...fix)] : []),
      ...(bleeds.length > 0 ? [warning('neighbour-bleeds', name, bled, ...fix)] : []),
    ]
  })
}

function mipmapFindings({ view, sprites, atlas }: SpriteScene): Diagnosis[] {
  const smallest = representativeSprites(sprites).reduce((least, { scale }) => Math.min(least, scale), Infinity)
  if (view.texture.mipmaps || smallest >= SHIMMER_SCALE) return []
  const message = `Art is drawn at ${Math.round(smallest * 100)}% of its size with no mipmaps, so it and its shadow shimmer as they move.`
  return [warning('minified-without-mipmaps', atlas.name, message, 'Turn mipmaps on', { 'texture.mipmaps': true })]
}

function colourFindings({ atlas, frames }: SpriteScene, techniques: string[]): Diagnosis[] {
  // The other techniques premultiply before they filter, so only an engine that does not would show these.
  const shows = techniques.some((id) => spriteTechniqueOf(id).atlas === 'as-is')
  const finding = shows ? warning : note
  return frames.flatMap((index) => {
    const { name, page } = atlas.frames[index]
    const { glows, fringes } = hiddenColourOf(atlas, index)
    const fringe = finding(
      'hidden-colour-fringes',
      name,
      'The colour under zero alpha is unlike the art beside it, so the edge gets a fringe if it is filtered with straight alpha.',
      "Premultiply the texture, or bleed its colour outward on import (Unity's Alpha Is Transparency, Godot's Fix Alpha Border).",
    )
    const glow = finding(
      'hidden-colour-glows',
      name,
      "There is colour under zero alpha, which the article's formula, or premultiplied blending, adds to the shadow.",
      'Use one-pass on a texture that is premultiplied on import.',
    )
    return [...(fringes ? [fringe] : []), ...(glows && (shows || atlas.pages[page].premultiplied) ? [glow] : [])]
  })
}

function alphaFindings({ atlas }: SpriteScene): Diagnosis[] {
  return atlas.pages.flatMap(({ name, image, premultiplied, imported }) => {
    if (premultiplied && imported?.alpha === 'premultiplied') {
      const message = 'It is premultiplied already, and again on import, which darkens its soft edges.'
      return [warning('premultiplied-twice', name, message, 'Turn off Premult Alpha in its import settings.')]
    }
    if (premultiplied || !looksPremultiplied(image)) return []
    const message = 'Its colours seem to be multiplied by alpha already, so its soft edges are drawn too dark.'
    return [note('looks-premultiplied', name, message, 'Declare it premultiplied', { 'atlas.premultiplied': true })]
  })
}

/** Reports broken batching, from the draw calls in each technique's plan. */
function batchFindings(planner: FramePlanner, scene: SpriteScene, { techniques, params }: Preset): Diagnosis[] {
  const drawsOf = (id: string): number => planner.plan(id).at(-1)!.draws.length
  const bare = drawsOf(BASELINE)
  const sprites = `${formatCount(scene.sprites.length)} sprites`
  const findings: Diagnosis[] = []
  if (bare > 1) {
    const message = `The sprites lie on several pages, and each change of page is a draw call: ${formatCount(bare)} for ${sprites}.`
    const text = 'Pack sprites that are drawn together on one page, or give each page a layer of its own.'
    findings.push(note('batch-broken-by-pages', scene.atlas.name, message, text))
  }
  for (const technique of spriteTechniques.filter(({ id }) => techniques.includes(id))) {
    const { id } = technique
    const broken = technique.batchBreak?.(techniqueParams(params, id))
    const draws = broken ? drawsOf(id) : 0
    if (!broken || draws <= 2 * bare) continue
    const message = `${broken.cause}: ${formatCount(draws)} draw calls for ${sprites}, in place of ${formatCount(bare)}.`
    findings.push(note(broken.code, id, message, broken.fix.text, broken.fix.patch))
  }
  return findings
}

/** For the preset's techniques. Nothing for a 3D scene. */
export function checkSprites(project: Project): Diagnosis[] {
  const { preset } = project
  const planner = plannerOf(project)
  const scene = planner.scene()
  if (scene.kind !== 'sprites') return []
  return [
    ...preset.techniques.flatMap((technique) => frameFindings(scene, technique)),
    ...mipmapFindings(scene),
    ...colourFindings(scene, preset.techniques),
    ...alphaFindings(scene),
    ...batchFindings(planner, scene, preset),
  ]
}

/** Replaces a message that has one frame's numbers by the general one, so that findings of one kind can be grouped. */
export function withoutFigures<Found extends Finding>(finding: Found): Found {
  return { ...finding, message: FRAME_FAULTS[finding.code] ?? finding.message }
}
