/** The garden's baked shadows with their tuned values, in no engine's terms. */
import { InputError } from '../../base/errors.ts'
import { decimal, functionOf } from '../../engines/shared/code.ts'
import { MIDDLE_GREY, type Ink } from '../../engines/shared/shadow-tint.ts'
import foliageShader from '../../forward/foliage.glsl?raw'
import { stageOf, type Project } from '../../run/frame-planner.ts'
import type { MeshScene } from '../../scene/mesh-scene.ts'
import { growthMaskLayer } from './baked-growth-mask.ts'
import groundShader from './ground.frag.glsl?raw'
import turnShader from './mask-uv.glsl?raw'

export interface PlantRecipe {
  scene: MeshScene
  ink: Ink
  /** `shift` is where the mask's middle lies in the ground's UVs, then the UVs that it moves for each metre of sway. */
  crops: { name: string; shift: ArrayLike<number>; spanMetres: number; filter: string }[]
  vertexFunctions: string[]
  /** GLSL that sets `maskUv` and `ramp` from `artUv`, `origin`, `cosSin`, `growth`, `shift`, `sway` and `seconds`. */
  vertexBody: string[]
  fragmentFunctions: string[]
  /** GLSL that sets `shaded` from `artUv`, `maskUv`, `ramp`, `tint` and `shadowColor`. */
  fragmentBody(lookup: (uv: string) => string): string[]
}

/** Short enough that the sway's phase has not come round. */
const MOMENT_SECONDS = 0.125

export function plantRecipeOf(project: Project): PlantRecipe {
  const scene = stageOf(project, MOMENT_SECONDS).scene() as MeshScene
  const { shadow, baked } = project.preset.params as unknown as { shadow: Ink; baked: { artTurns: boolean } }
  const layer = growthMaskLayer(scene, scene.objects)
  const crops = new Map<string, PlantRecipe['crops'][number]>()
  for (const tile of scene.objects) {
    const draw = layer.replace?.(tile)
    if (!draw) continue
    const { key, textureSpan } = tile.planting!
    const shift = draw.material.uniforms.shift as ArrayLike<number>
    crops.set(key, { name: key, shift, spanMetres: textureSpan, filter: tile.surface.texture!.filter })
  }
  if (crops.size === 0) throw new InputError('no tile of this garden can hold a mask')
  const { phase, sectionSpan } = scene.foliage
  const swayed = ` - swayAt(origin, sway, seconds * ${decimal(phase / MOMENT_SECONDS)}) * shift.z`
  return {
    scene,
    ink: { color: shadow.color, opacity: shadow.opacity, space: scene.view.colorSpace, ground: MIDDLE_GREY },
    crops: [...crops.values()],
    vertexFunctions: [
      ...(baked.artTurns ? [] : [functionOf(foliageShader, 'swayAt')]),
      functionOf(turnShader, 'maskUvAt'),
    ],
    vertexBody: [
      `maskUv = maskUvAt(artUv - shift.xy${baked.artTurns ? '' : swayed}, cosSin);`,
      `ramp = vec2(-1.0, growth) / ${decimal(sectionSpan)};`,
    ],
    fragmentFunctions: [functionOf(groundShader, 'shadedGround')],
    fragmentBody: (lookup) => [
      `vec4 masked = ${lookup('maskUv')};`,
      `vec3 shaded = shadedGround(${baked.artTurns ? 'masked' : lookup('artUv')}.rgb * tint, masked.a, ramp, shadowColor);`,
    ],
  }
}
