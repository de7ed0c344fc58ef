/** How a shadow that is drawn over the picture darkens it. */
import { mainLight } from '../../../forward/rules.ts'
import type { Material } from '../../../frame/pass.ts'
import type { MeshScene } from '../../../scene/mesh-scene.ts'

/** What is left in a shadow where no sun says. */
const SUNLESS_SHARE = 0.5

/** Lying on the ground, it would fight the ground for depth. Less than a pixel's slope loses to thin triangles. */
const ON_GROUND = { depth: 'test', depthOffset: { factor: -1, units: -8 } } as const

/** On level ground, `shadowInk` gives the colour that the main light's real shadow has, and `clearInk` changes nothing. */
export function inkOf(scene: MeshScene): Omit<Material, 'program'> {
  const sun = mainLight(scene)
  if (sun && scene.objects.every(({ surface }) => surface.shader === 'shadow-tinted')) {
    const { color, opacity } = sun.shadow
    const shadowInk = [...color.map((value) => value * opacity), opacity]
    return { ...ON_GROUND, blend: 'premultiplied', uniforms: { clearInk: [0, 0, 0, 0], shadowInk } }
  }
  const left = scene.ambient.map((ambient, k) => {
    if (!sun || sun.direction[1] >= 0) return SUNLESS_SHARE
    const direct = sun.color[k] * -sun.direction[1]
    return 1 - (direct * (1 - sun.shadow.color[k]) * sun.shadow.opacity) / (ambient + direct || 1)
  })
  return { ...ON_GROUND, blend: 'multiply', uniforms: { clearInk: [1, 1, 1, 1], shadowInk: [...left, 1] } }
}
