import { z } from 'zod'
import { group, param } from './declare.ts'

export const MAX_SOFTNESS = { sun: 1000, lamps: 45 }

const AUTO = 'Auto is the softness that your filter taps and map size give. Only the reference picture changes.'

const shape = {
  sun: param(z.number().min(0).max(MAX_SOFTNESS.sun).nullable().default(null), {
    title: 'Ideal sun blur',
    description: `For scoring and tuning: the blur radius of a directional light's shadow, where 0 is hard. ${AUTO}`,
    section: 'Shadow',
    unit: 'm',
    step: 0.005,
    slider: [0, 0.5],
    nullLabel: 'auto',
  }),
  lamps: param(z.number().min(0).max(MAX_SOFTNESS.lamps).nullable().default(null), {
    title: 'Ideal lamp blur',
    description: `For scoring and tuning: the blur radius of a spot or point light's shadow, as an angle seen from the light. ${AUTO}`,
    section: 'Shadow',
    unit: '°',
    step: 0.05,
    slider: [0, 3],
    nullLabel: 'auto',
  }),
}

/** The shadow that a 3D scene's techniques are scored against. */
export const softnessParams = group(shape)
export const sunSoftnessParams = group({ sun: shape.sun })

export type SoftnessParams = z.infer<typeof softnessParams>
