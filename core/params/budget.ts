import { z } from 'zod'
import { group, param } from './declare.ts'

export const budgetSchema = group({
  fps: param(z.int().min(1).max(240).default(60), {
    title: 'Frame rate',
    description: 'The frame rate that the game aims for.',
    unit: 'fps',
  }),
  ms: param(z.number().positive().max(1000).default(2), {
    title: 'Shadows get',
    description: 'The time that shadows may add to a frame.',
    unit: 'ms',
    step: 0.1,
  }),
  restMs: param(z.number().min(0).max(1000).nullable().default(null), {
    title: 'Rest of the frame',
    description: 'What your whole frame costs on the phone with no shadows. Shadows then get no more than it leaves.',
    unit: 'ms',
    step: 0.1,
    nullLabel: 'not known',
  }),
})
