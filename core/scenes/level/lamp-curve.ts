/** Fits the renderer's one falloff curve to an engine's, so that a lamp's shader costs the same in every engine. */
import { falloff } from '../../forward/rules.ts'
import type { LightFlags } from '../../scene/model.ts'

/** The shares of the range between which most of a lamp's light lands, and one in the middle. */
const [NEAR, MIDDLE, FAR] = [0.12, 0.3, 0.6]
/** From a tenth of the range outward, this is within a tenth of an inverse square. */
const MAX_STEEPNESS = 1000

/** `gain` multiplies the engine's intensity. */
export function lampCurve(power: LightFlags['falloff'], range: number): { steepness?: number; gain: number } {
  if (power === 'built-in') return { gain: 1 }
  const eased = (share: number): number => 1 - share ** 4
  // Godot and URP square the easing, which `falloff` applies once.
  const inEngine = (share: number): number => eased(share) ** 2 / (share * range) ** power
  const ratio = inEngine(NEAR) / eased(NEAR) / (inEngine(FAR) / eased(FAR))
  const room = FAR ** 2 - ratio * NEAR ** 2
  const steepness = room > 0 ? Math.min(MAX_STEEPNESS, Math.max(0, (ratio - 1) / room)) : MAX_STEEPNESS
  const gainAt = (share: number): number => inEngine(share) / falloff({ range, steepness }, share * range)
  return { steepness, gain: Math.sqrt(gainAt(NEAR) * gainAt(MIDDLE)) }
}
