/** A sprite technique with its tuned values, in texels and in no engine's terms. */
import { decimal, functionOf } from '../../../engines/shared/code.ts'
import type { Ink } from '../../../engines/shared/shadow-tint.ts'
import type { SpriteScene, Vec2 } from '../../../scene/sprite-scene.ts'
import { widestRadiusPx } from '../../../scenes/sprites/scales.ts'
import multiPassShader from '../../multi-pass/multi-pass.frag.glsl?raw'
import { passesFor, passLookup } from '../../multi-pass/multi-pass.ts'
import articleShader from '../../one-pass-article/one-pass-article.frag.glsl?raw'
import type { TightMesh } from '../../one-pass-tight/meshes.ts'
import { tightMeshOf } from '../../one-pass-tight/one-pass-tight.ts'
import onePassShader from '../../one-pass/one-pass.frag.glsl?raw'
import { blurOf, blurTaps, sideOf } from '../../two-draw/two-draw.ts'
import { spiralTaps, spriteLevel } from './blur.ts'
import helpers from './export-helpers.glsl?raw'
import { mipLookup } from './mip-shadow.ts'
import type { ShadowLookup } from './reach.ts'

/** How a language reads the atlas. */
export interface Lookups {
  plain(uv: string): string
  atLevel(uv: string): string
  /** Keeps a compiler from running both sides of an `if`. */
  branch?: string
}

export interface Recipe {
  id: string
  scene: SpriteScene
  ink: Ink
  /**
   * `shared`: one grown quad draws sprite and shadow. `behind`: quads of shadow, then the sprite's.
   * `fixed`: the sprite's own quad, with an offset that turns with it.
   */
  quads: 'shared' | 'behind' | 'fixed'
  /** Right and down. */
  offsetTexels: Vec2
  /** Each shadow quad's place around the offset. */
  copiesTexels: Vec2[]
  level: number
  /** A frame's box is its rectangle snapped outward to cells, then grown by the margin. It holds all of the shadow. */
  cell: number
  marginTexels: number
  /** How far past its frame the sprite itself is drawn, so that a slanted edge is filtered and not cut. */
  edgeTexels: number
  /** Transparent texels that a frame needs around it, where nothing outside its box is drawn. */
  paddingTexels: number
  outlines?: TightMesh[]
  /** GLSL. */
  functions: string[]
  /**
   * GLSL that sets `color` from `uv`, `tint`, `shadowColor`, `level` and `texelUv`, and from `shadowUv`, `boxMin` and
   * `boxMax`, or `isShadow`. It is premultiplied, unless the quads are `fixed`.
   */
  body(lookups: Lookups): string[]
}

interface Own {
  mipLevel: number | null
  core: 'auto' | 'on' | 'off'
  samples: number | null
  passes: number | null
}

type Particular = Pick<Recipe, 'quads' | 'functions' | 'body' | 'outlines'> & { lookup: ShadowLookup; copies?: Vec2[] }

const PREMULTIPLIED = functionOf(helpers, 'premultiplied')

function onePass(scene: SpriteScene, { mipLevel }: Own): Particular {
  return {
    quads: 'shared',
    lookup: mipLookup(scene, mipLevel),
    functions: [PREMULTIPLIED, functionOf(helpers, 'inBox'), functionOf(onePassShader, 'overShadow')],
    body: (read) => [
      `vec4 sprite = premultiplied(${read.plain('uv')} * tint) * inBox(uv, boxMin, boxMax);`,
      `float casterAlpha = ${read.atLevel('shadowUv')}.a * tint.a * inBox(shadowUv, boxMin, boxMax);`,
      'vec4 color = overShadow(sprite, casterAlpha, premultiplied(shadowColor));',
    ],
  }
}

function article(scene: SpriteScene, { mipLevel }: Own): Particular {
  return {
    quads: 'fixed',
    lookup: mipLookup(scene, mipLevel),
    functions: [functionOf(articleShader, 'withShadow')],
    body: (read) => [
      `float casterAlpha = ${read.atLevel('shadowUv')}.a;`,
      `vec4 color = withShadow(${read.plain('uv')} * tint, casterAlpha, shadowColor.rgb, shadowColor.a * tint.a);`,
    ],
  }
}

function twoDraw(scene: SpriteScene, { samples }: Own): Particular {
  const side = sideOf(scene, samples)
  const lookup = blurOf(scene, side)
  return {
    quads: 'behind',
    lookup,
    functions: [PREMULTIPLIED],
    body: (read) => [
      `vec4 color = premultiplied(${read.plain('uv')} * tint);`,
      `${read.branch ?? ''}if (isShadow > 0.5) {`,
      `  highp vec2 stepUv = texelUv * ${decimal(lookup.stepTexels)};`,
      '  float alpha = 0.0;',
      ...blurTaps(side).map(
        ([x, y, weight]) => `  alpha += ${weight} * ${read.atLevel(`uv + vec2(${x}, ${y}) * stepUv`)}.a;`,
      ),
      '  color = premultiplied(shadowColor) * (alpha * tint.a);',
      '}',
    ],
  }
}

function multiPass(scene: SpriteScene, own: Own): Particular {
  const passes = own.passes ?? passesFor(widestRadiusPx(scene))
  const sigmaTexels = scene.shadow.radiusPx / 2 / scene.scale
  const alpha = 'color.a * shadowColor.a'
  return {
    quads: 'behind',
    lookup: passLookup(scene),
    copies: spiralTaps(passes).map(([x, y]) => [x * sigmaTexels, y * sigmaTexels]),
    functions: [PREMULTIPLIED, ...(passes > 1 ? [functionOf(multiPassShader, 'passAlpha')] : [])],
    body: (read) => [
      `vec4 color = premultiplied(${read.plain('uv')} * tint);`,
      `float alpha = ${passes > 1 ? `passAlpha(${alpha}, ${decimal(1 / passes)})` : alpha};`,
      'color = mix(color, vec4(shadowColor.rgb * alpha, alpha), isShadow);',
    ],
  }
}

const PARTICULARS: Record<string, (scene: SpriteScene, own: Own) => Particular> = {
  'multi-pass': multiPass,
  'two-draw': twoDraw,
  'one-pass': onePass,
  'one-pass-article': article,
  'one-pass-tight': (scene, own) => ({ ...onePass(scene, own), outlines: tightMeshOf(scene, own) }),
}

export const SHADER_TECHNIQUES = Object.keys(PARTICULARS)

export function recipeOf(scene: SpriteScene, id: string, own: unknown): Recipe {
  const { lookup, copies, ...rest } = PARTICULARS[id](scene, own as Own)
  const { color, opacity, restOffsetPx } = scene.shadow
  const cell = 2 ** Math.ceil(Math.max(lookup.level, spriteLevel(scene)))
  return {
    ...rest,
    id,
    scene,
    ink: { color, opacity, space: scene.view.colorSpace, ground: scene.view.background },
    offsetTexels: [restOffsetPx[0] / scene.scale, restOffsetPx[1] / scene.scale],
    copiesTexels: copies ?? [[0, 0]],
    level: lookup.level,
    cell,
    marginTexels: cell / 2 + lookup.spreadTexels,
    edgeTexels: id === 'two-draw' ? 0 : 2 ** Math.ceil(spriteLevel(scene)) / 2,
    // Snapping takes up to a cell less one, and a lookup at the box's edge touches whole cells beyond it.
    paddingTexels: cell - 1 + cell * Math.ceil(1 + (2 * lookup.spreadTexels) / cell),
  }
}
