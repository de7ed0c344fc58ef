/** The colour and blend state of decal shadows (blob and planar), which are blended over the lit ground. */
import { hexOf, workingColor, type Rgb } from '../../../base/color.ts'
import { threeDigits } from '../../../base/units.ts'
import type { DecalRecipe } from '../../../engines/shared/recipes.ts'
import { MIDDLE_GREY, type ShadowTint } from '../../../engines/shared/shadow-tint.ts'
import { mainLight } from '../../../forward/rules.ts'
import type { Material } from '../../../frame/pass.ts'
import type { MeshScene } from '../../../scene/mesh-scene.ts'

/** The share of the light that remains in a shadow when no sun shines from above. */
const SUNLESS_LIGHT_SHARE = 0.5

/** Polygon offset against z-fighting with the ground. With a slope factor under 1, thin triangles still z-fight. */
const ON_GROUND = { depth: 'test', depthOffset: { factor: -1, units: -8 } } as const

/**
 * Blending `shadowTint` onto level ground gives the colour of the main light's real shadow. Blending `clearTint`
 * changes nothing.
 */
export function decalTintOf(scene: MeshScene): Omit<Material, 'program'> {
  const sun = mainLight(scene)
  if (sun && scene.objects.every(({ surface }) => surface.shader === 'shadow-tinted')) {
    const { color, opacity } = sun.shadow
    const shadowTint = [...color.map((value) => value * opacity), opacity]
    return { ...ON_GROUND, blend: 'premultiplied', uniforms: { clearTint: [0, 0, 0, 0], shadowTint } }
  }
  const remaining = scene.ambient.map((ambient, k) => {
    if (!sun || sun.direction[1] >= 0) return SUNLESS_LIGHT_SHARE
    const direct = sun.color[k] * -sun.direction[1]
    return 1 - (direct * (1 - sun.shadow.color[k]) * sun.shadow.opacity) / (ambient + direct || 1)
  })
  return { ...ON_GROUND, blend: 'multiply', uniforms: { clearTint: [1, 1, 1, 1], shadowTint: [...remaining, 1] } }
}

/**
 * The tint as a colour and opacity for ordinary alpha blending, since not every engine's renderer multiplies correctly.
 * Where the preview multiplies, this gives the same result on middle grey.
 */
function blendedTint(scene: MeshScene): ShadowTint {
  const { blend, uniforms } = decalTintOf(scene)
  const [red, green, blue, alpha] = uniforms.shadowTint as number[]
  const space = scene.view.colorSpace
  const [grey] = workingColor(MIDDLE_GREY, space)
  const opacity = blend === 'multiply' ? 1 - Math.min(red, green, blue) : alpha
  const added = [red, green, blue].map((value) => (blend === 'multiply' ? grey * (value - 1 + opacity) : value))
  const color = hexOf(added.map((value) => value / (opacity || 1)) as Rgb, space)
  return { color, opacity: threeDigits(opacity), space, ground: MIDDLE_GREY }
}

/**
 * `steps` tell how to set the technique up in an engine. `difference` tells what the preview does that the export does
 * not.
 */
export function decalRecipe(
  scene: MeshScene,
  shader: Pick<DecalRecipe, 'shape' | 'functions' | 'plane'>,
  steps: string[],
  difference: string,
): DecalRecipe {
  return {
    kind: 'decal',
    ...shader,
    shadowTint: blendedTint(scene),
    steps: [...steps, "Turn off the casters' own shadows."],
    notes: [difference, "The colour is the preview's on a middle grey."],
  }
}
