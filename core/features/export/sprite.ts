/** A sprite technique for one engine: its shader and script, and how to import the atlas. */
import { jsonFile, type OutputFile } from '../../base/output-file.ts'
import { threeDigits } from '../../base/units.ts'
import { glslSprite } from '../../engines/glsl/sprite.ts'
import { godotSprite } from '../../engines/godot/sprite.ts'
import { writtenFor, type Bundle, type ExportTarget, type Writers } from '../../engines/shared/target.ts'
import { unitySprite } from '../../engines/unity/sprite.ts'
import { unrealPadding, unrealSprite } from '../../engines/unreal/sprite.ts'
import { stageOf, type Project } from '../../run/frame-planner.ts'
import { pagePoint } from '../../scene/atlas.ts'
import type { SpriteScene } from '../../scene/sprite-scene.ts'
import type { TightMesh } from '../../techniques/one-pass-tight/meshes.ts'
import { recipeOf, type Recipe } from '../../techniques/shared/sprite/shader-recipe.ts'
import { bakeSprites } from '../bake/sprites.ts'
import { textureSettings } from './texture-settings.ts'

const WRITERS: Writers<Recipe> = { unity: unitySprite, godot: godotSprite, unreal: unrealSprite, glsl: glslSprite }

/** Points are objects because Unity's JSON reader takes no nested arrays. */
function outlinesFile({ atlas }: SpriteScene, meshes: TightMesh[]): OutputFile {
  const frames = meshes.map(({ name, outline, triangles }, index) => {
    const frame = atlas.frames[index]
    const { sourceSize, trim, rect } = frame
    const atCorner = { ...frame, rect: { ...rect, x: 0, y: 0 } }
    return {
      name,
      size: { x: sourceSize.width, y: sourceSize.height },
      trim,
      points: outline.map(([x, y]) => ({ x, y })),
      pageOutline: outline.map(([x, y]) => pagePoint(atCorner, x - trim.x, y - trim.y)),
      triangles,
    }
  })
  return jsonFile('outlines.json', { frames })
}

function techniqueNotes({ id, quads, outlines, scene }: Recipe, target: ExportTarget): string[] {
  const drawsOutlines = !target.startsWith('godot') && target !== 'unreal'
  const notes = [
    `Offset and softness are in texels, as tuned for sprites drawn at ${threeDigits(scene.scale)} pixels a texel. ` +
      'A sprite that is drawn larger has a larger shadow.',
    quads === 'fixed' && 'This is the published formula, faults included: it clips, fringes and turns with the sprite.',
    quads === 'shared' &&
      target !== 'unreal' &&
      "The shader ignores all outside the frame's box, for a few operations that were not priced.",
    quads === 'behind' &&
      target !== 'unreal' &&
      'Each sprite is drawn right after its shadow from one material, so this batches where the preview did not.',
    id === 'two-draw' && 'A shadow pixel takes one sample more than was counted.',
    outlines &&
      (drawsOutlines
        ? "The outlines hold the offsets that the preset's sprites reach. If yours turn or flip, set motion.turn or motion.flip before exporting."
        : "Sprites here are drawn as quads, at the cost of one-pass. `outlines.json` has each frame's outline, in texels from its untrimmed top left, for meshes of your own."),
    outlines?.some(({ core }) => core) &&
      'No opaque cores are drawn, since they need a depth pass. Compare with one-pass-tight.core=off for the cost without them.',
  ]
  return notes.filter((note) => typeof note === 'string')
}

function paddingOf(recipe: Recipe, target: ExportTarget): number {
  if (recipe.quads === 'fixed') return Math.ceil(Math.max(...recipe.offsetTexels.map(Math.abs))) + recipe.paddingTexels
  return target === 'unreal' ? unrealPadding(recipe) : recipe.paddingTexels
}

export function spriteBundle(scene: SpriteScene, id: string, own: unknown, target: ExportTarget): Bundle {
  const recipe = recipeOf(scene, id, own)
  const { files, steps, notes, tables } = writtenFor(target, WRITERS, recipe)
  const needs = { use: recipe.quads === 'fixed' ? 'as-is' : 'sprites', view: scene.view, filter: scene.filter } as const
  const padding = `${paddingOf(recipe, target)} transparent texels between frames, and up to the page's edge`
  return {
    files: [...files, ...(recipe.outlines ? [outlinesFile(scene, recipe.outlines)] : [])],
    steps: ['Import the atlas with the settings below.', ...steps],
    tables: {
      ...tables,
      'Import settings': [
        ...textureSettings(target, needs),
        ['Padding', padding],
        ['Frame corners', `On multiples of ${recipe.cell} texels, or the soft edge shifts a little`],
        ['Page size', 'Powers of two, or the mip levels shift'],
      ],
    },
    notes: [...techniqueNotes(recipe, target), ...notes],
  }
}

/** A painted shadow has no shader: the art is all there is to ship. */
export function preBakedBundle(project: Project, target: ExportTarget): Bundle {
  const { view, filter } = stageOf(project).scene() as SpriteScene
  return {
    files: bakeSprites(project, { preBaked: true, paddedFor: null }),
    steps: [
      'Import the art in `pre-baked/`, which has its shadows painted in, with the settings below.',
      "Draw it with the engine's own sprite material.",
    ],
    tables: { 'Import settings': textureSettings(target, { use: 'sprites', view, filter }) },
    notes: ['A painted shadow turns and flips with its sprite.'],
  }
}
