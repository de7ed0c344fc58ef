/** The export recipe for the garden's baked shadows: their tuned values, independent of any engine. */
import { InputError } from '../../base/errors.ts'
import { decimal } from '../../engines/shared/code.ts'
import type { GroundRecipe } from '../../engines/shared/recipes.ts'
import { MIDDLE_GREY } from '../../engines/shared/shadow-tint.ts'
import foliageShader from '../../forward/foliage.glsl?raw'
import { functionOf } from '../../frame/glsl.ts'
import { SWAY_RADIANS_PER_SECOND, type GardenScene } from '../../scenes/garden/garden.ts'
import { growthMaskLayer, type GrowthMaskParams } from './ground-layer.ts'
import groundShader from './ground.frag.glsl?raw'
import turnShader from './mask-uv.glsl?raw'

export function groundRecipe(scene: GardenScene, { artTurns }: GrowthMaskParams): GroundRecipe {
  const { shadow } = scene.view
  const layer = growthMaskLayer(scene, scene.objects)
  const crops = new Map<string, GroundRecipe['crops'][number]>()
  for (const tile of scene.objects) {
    const draw = layer.replace?.(tile)
    if (!draw) continue
    const { key, textureSpan } = tile.planting!
    const shift = draw.material.uniforms.shift as ArrayLike<number>
    crops.set(key, { name: key, shift, spanMetres: textureSpan, filter: tile.surface.texture!.filter })
  }
  if (crops.size === 0) throw new InputError('no tile of this garden can hold a mask')
  const { sectionSpan } = scene.foliage
  const swayed = ` - swayAt(origin, sway, seconds * ${decimal(SWAY_RADIANS_PER_SECOND)}) * shift.z`
  return {
    kind: 'masked-ground',
    scene,
    shadowTint: { color: shadow.color, opacity: shadow.opacity, space: scene.view.colorSpace, ground: MIDDLE_GREY },
    crops: [...crops.values()],
    vertexFunctions: [...(artTurns ? [] : [functionOf(foliageShader, 'swayAt')]), functionOf(turnShader, 'maskUvAt')],
    vertexBody: [
      `maskUv = maskUvAt(artUv - shift.xy${artTurns ? '' : swayed}, cosSin);`,
      `ramp = vec2(-1.0, growth) / ${decimal(sectionSpan)};`,
    ],
    fragmentFunctions: [functionOf(groundShader, 'shadedGround')],
    fragmentBody: (lookup) => [
      `vec4 masked = ${lookup('maskUv')};`,
      `vec3 shaded = shadedGround(${artTurns ? 'masked' : lookup('artUv')}.rgb * tint, masked.a, ramp, shadowColor);`,
    ],
  }
}
