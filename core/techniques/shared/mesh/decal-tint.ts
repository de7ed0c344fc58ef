/** How a shadow that is drawn over the picture darkens it. */
import { hexOf, workingColor, type Rgb } from '../../../base/color.ts'
import { threeDigits } from '../../../base/units.ts'
import type { DecalRecipe } from '../../../engines/shared/recipes.ts'
import { MIDDLE_GREY, type ShadowTint } from '../../../engines/shared/shadow-tint.ts'
import { mainLight } from '../../../forward/rules.ts'
import type { Material } from '../../../frame/pass.ts'
import type { MeshScene } from '../../../scene/mesh-scene.ts'

/** What is left in a shadow where no sun says. */
const SUNLESS_SHARE = 0.5

/** Lying on the ground, it would fight the ground for depth. Less than a pixel's slope loses to thin triangles. */
const ON_GROUND = { depth: 'test', depthOffset: { factor: -1, units: -8 } } as const

/** On level ground, `shadowTint` gives the colour that the main light's real shadow has, and `clearTint` changes nothing. */
export function decalTintOf(scene: MeshScene): Omit<Material, 'program'> {
  const sun = mainLight(scene)
  if (sun && scene.objects.every(({ surface }) => surface.shader === 'shadow-tinted')) {
    const { color, opacity } = sun.shadow
    const shadowTint = [...color.map((value) => value * opacity), opacity]
    return { ...ON_GROUND, blend: 'premultiplied', uniforms: { clearTint: [0, 0, 0, 0], shadowTint } }
  }
  const left = scene.ambient.map((ambient, k) => {
    if (!sun || sun.direction[1] >= 0) return SUNLESS_SHARE
    const direct = sun.color[k] * -sun.direction[1]
    return 1 - (direct * (1 - sun.shadow.color[k]) * sun.shadow.opacity) / (ambient + direct || 1)
  })
  return { ...ON_GROUND, blend: 'multiply', uniforms: { clearTint: [1, 1, 1, 1], shadowTint: [...left, 1] } }
}

/** The preview may multiply, which not every engine's renderer does rightly. This colour does the same to a middle grey. */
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

/** `steps` and `difference` are the technique's own: how to set it up, and what the preview does that no export does. */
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
