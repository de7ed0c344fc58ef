/**
 * The picture of `one-pass` from less fill. Each quad shrinks to an outline of at most eight sides around sprite and
 * shadow. Where enough is hidden to pay for a depth buffer, each sprite's opaque core is drawn first, front to back, so
 * that nothing behind it is shaded. It costs vertices, and so loses on small sprites.
 */
import { z } from 'zod'
import type { Box } from '../../base/box.ts'
import type { Vec2 } from '../../base/vectors.ts'
import type { OutlineMesh, SpriteRecipe } from '../../engines/shared/recipes.ts'
import type { Draw } from '../../frame/pass.ts'
import { group, param } from '../../params/declare.ts'
import { screenPass } from '../../scene/screen-pass.ts'
import type { Sprite, SpriteScene } from '../../scene/sprite-scene.ts'
import { onePass, onePassMaterials, onePassParts, onePassShader, reviewOnePass } from '../one-pass/one-pass.ts'
import { COLORS } from '../shared/colors.ts'
import { patchesFor } from '../shared/search-space.ts'
import { makingPaddedAtlas, type GpuAtlas } from '../shared/sprite/gpu-atlas.ts'
import { coreProgram, pageMaterials } from '../shared/sprite/materials.ts'
import { mipLevelParam, mipSearch, mipShadow, mipSpace } from '../shared/sprite/mip-shadow.ts'
import { batched, type Quad } from '../shared/sprite/quads.ts'
import { spriteRecipe } from '../shared/sprite/shader-recipe.ts'
import { spriteTechnique } from '../shared/sprite/sprite-technique.ts'
import { coreOf, depthPays, fixedMeshes, outlineOf } from './meshes.ts'
import { findingSilhouettes } from './outline.ts'

const id = 'one-pass-tight'

const params = group({
  mipLevel: mipLevelParam,
  core: param(z.enum(['auto', 'on', 'off']).default('auto'), {
    title: 'Opaque core',
    description:
      'Draws the solid middle of each sprite first, with depth. Auto does so where it hides more than it costs.',
  }),
})

type Params = z.infer<typeof params>

interface Parts {
  gpuAtlas: GpuAtlas
  outlines: Quad[]
  /** In drawing order, like the outlines. A fading sprite has none. Empty where no depth is used. */
  cores: Quad[]
}

function haveSameShape(a: Sprite, b: Sprite): boolean {
  const isSameSize = a.scale === b.scale && a.stretch[0] === b.stretch[0] && a.stretch[1] === b.stretch[1]
  return isSameSize && a.radians === b.radians && a.flipped === b.flipped && a.casts === b.casts
}

function partsOf(scene: SpriteScene, { mipLevel, core }: Params): Parts {
  const { gpuAtlas, quads, shadowOf } = onePassParts(scene, mipLevel)
  // An atlas that is drawn as it is keeps its full quads, so that any bleeding shows as it would in the engine.
  if (scene.atlasAsIs) return { gpuAtlas, outlines: quads, cores: [] }
  const [outlines, cores]: Quad[][] = [[], []]
  // Most sprites of one frame have the same rotation, flip and scale, and can then share their polygons.
  const latest = new Map<number, { sprite: Sprite; corners: Vec2[]; solid: Box | null }>()
  for (const quad of quads) {
    const { sprite, box, shadowOffset, snapsToSubpixels } = quad
    if (scene.isLevel && !sprite.casts) {
      outlines.push(quad)
      continue
    }
    let shape = latest.get(sprite.frame)
    if (!shape || !haveSameShape(shape.sprite, sprite)) {
      const { reach } = shadowOf(sprite)
      const solid = core === 'off' ? null : coreOf(scene, gpuAtlas, quad, reach)
      shape = { sprite, corners: outlineOf(scene, gpuAtlas, quad, reach), solid }
      latest.set(sprite.frame, shape)
    }
    if (shape.corners.length > 0) outlines.push({ sprite, box, shadowOffset, snapsToSubpixels, corners: shape.corners })
    if (shape.solid && sprite.alpha === 1) cores.push({ sprite, box: shape.solid, snapsToSubpixels: true })
  }
  return { gpuAtlas, outlines, cores: core === 'on' || depthPays(scene, outlines, cores) ? cores : [] }
}

function drawsWithDepth(scene: SpriteScene, { gpuAtlas, outlines, cores }: Parts, mipLevel: number | null): Draw[] {
  // Each sprite takes two depth values, so that its outline fails the depth test behind its own core. 20,000 sprites
  // still fit in 16 bits.
  const order = new Map(outlines.map(({ sprite }, i) => [sprite, i]))
  const depthAt =
    (step: number) =>
    ({ sprite }: Quad): number[] => [1 - (2 * order.get(sprite)! + step) / (outlines.length + 1)]
  const pageOf = ({ sprite }: Quad): number => gpuAtlas.packedFrames[sprite.frame].frame.page
  // With depth testing any order gives the same picture, so the cores of each page form one batch.
  const nearestFirst = [...cores].reverse().sort((a, b) => pageOf(b) - pageOf(a))
  const opaque = pageMaterials(scene, gpuAtlas, coreProgram, undefined, { blend: 'opaque', depth: 'write' })
  const { materialOf, values } = onePassMaterials(scene, gpuAtlas, mipLevel, true)
  return [
    ...batched(scene, gpuAtlas, nearestFirst, opaque, { depth: depthAt(2) }),
    ...batched(scene, gpuAtlas, outlines, materialOf, { ...values, depth: depthAt(1) }),
  ]
}

/**
 * For an engine: a fixed mesh for each frame of the atlas, in its order. They have cores only if the preview draws any.
 */
export function tightMeshOf(scene: SpriteScene, own: Params = params.parse({})): OutlineMesh[] {
  const meshes = fixedMeshes(scene, mipShadow(scene, own.mipLevel).reach)
  const hasCores = partsOf({ ...scene, atlasAsIs: false }, own).cores.length > 0
  return hasCores ? meshes : meshes.map((mesh) => ({ ...mesh, core: null }))
}

const NO_CORES =
  'No opaque cores are drawn, since they need a depth pass. Compare with one-pass-tight.core=off for the cost without them.'

function recipe(scene: SpriteScene, own: Params): SpriteRecipe {
  const outlines = tightMeshOf(scene, own)
  const notes = outlines.some(({ core }) => core) ? [NO_CORES] : []
  return spriteRecipe(id, scene, { ...onePassShader(scene, own.mipLevel), outlines, notes })
}

export const onePassTight = spriteTechnique({
  id,
  title: 'One-pass (tight)',
  summary:
    'The picture of one-pass from less fill: an outline mesh, and an opaque core where that pays. More vertices.',
  color: COLORS.vermilion,
  params,
  reach: (scene, { mipLevel }) => mipShadow(scene, mipLevel).reach,
  *prepare(scene, { mipLevel }) {
    yield* makingPaddedAtlas(scene, mipShadow(scene, mipLevel).reach).steps()
    yield* findingSilhouettes(scene.atlas).steps()
  },
  plan(scene, own) {
    const parts = partsOf(scene, own)
    if (parts.cores.length > 0) return [screenPass(scene.view, drawsWithDepth(scene, parts, own.mipLevel))]
    const { materialOf, values } = onePassMaterials(scene, parts.gpuAtlas, own.mipLevel)
    return [screenPass(scene.view, batched(scene, parts.gpuAtlas, parts.outlines, materialOf, values))]
  },
  review: (scene, { mipLevel }) => reviewOnePass(id, scene, mipLevel),
  samePictureAs: onePass.id,
  search: {
    spaces(scene) {
      const space = mipSpace(id, scene)
      return [{ ...space, axes: [...space.axes, patchesFor(`${id}.core`, ['off', 'on'])] }]
    },
    words: { ...mipSearch(id).words, [`${id}.core`]: (core: string) => (core === 'on' ? 'opaque core' : '') },
  },
  export: { as: 'shader', recipe },
})
