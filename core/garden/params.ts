import { z } from 'zod'
import { qualityParams } from '../engines/quality.ts'
import { techniqueParam } from '../model/params.ts'
import { color, group, param } from '../preset/declare.ts'
import { viewParams } from '../scene/view.ts'
import { CROP_NAMES } from './crops.ts'

const cropName = z.string().refine((name) => CROP_NAMES.includes(name))

export const gardenParams = viewParams.extend({
  background: viewParams.shape.background
    .unwrap()
    .default('#27434a')
    .meta({ ...viewParams.shape.background.meta() }),
  tiles: param(z.int().min(1).max(2000).default(127), {
    title: 'Tiles',
    description: 'Hexagonal beds of six plants each. The camera always frames the whole field.',
    section: 'Scene',
    slider: [1, 469],
  }),
  growth: param(z.number().min(0).max(1).default(1), {
    title: 'Growth',
    description: 'From bare soil to harvest. Each plant sprouts in six sections, one after another.',
    section: 'Scene',
    step: 0.01,
  }),
  draws: param(z.enum(['per-tile', 'per-plant']).default('per-tile'), {
    title: 'Plant draws',
    description: 'Merge the six plants of a tile into one draw call, or draw each by itself. The picture is the same.',
    section: 'Scene',
  }),
  rotation: param(z.number().min(-360).max(360).default(0), {
    title: 'Plant rotation',
    description: 'Turns the plants of every tile about its centre, on top of the angle that each tile starts at.',
    section: 'Motion',
    unit: '°',
    step: 1,
    slider: [0, 360],
  }),
  bounce: param(z.number().min(0).max(1).default(0.3), {
    title: 'Bounce',
    description: 'How far the plants sway.',
    section: 'Motion',
    step: 0.01,
  }),
  light: group({
    direction: param(z.number().min(0).max(360).default(315), {
      title: 'Light from',
      description: 'Clockwise from the top of the picture: 90 is the right, 315 the top left.',
      section: 'Light',
      unit: '°',
      step: 1,
    }),
    height: param(z.number().min(10).max(90).default(60), {
      title: 'Light height',
      description: 'The angle of the sun above the horizon. Lower makes longer shadows.',
      section: 'Light',
      unit: '°',
      step: 1,
    }),
  }),
  shadow: group({
    color: param(color().default('#24142e'), {
      title: 'Colour',
      description: 'The colour laid over whatever is in shadow.',
      section: 'Shadow',
    }),
    opacity: param(z.number().min(0).max(1).default(0.5), {
      title: 'Opacity',
      description: 'How much of that colour shows.',
      section: 'Shadow',
      step: 0.01,
    }),
    onPlants: param(z.boolean().default(false), {
      title: 'Plants receive',
      description: 'Plants shade themselves and each other, as well as the ground. Only a shadow map can do this.',
      section: 'Shadow',
    }),
  }),
  objects: param(
    z
      .record(cropName, z.strictObject({ technique: techniqueParam }), {
        error: (issue) => (issue.code === 'invalid_key' ? `the crops are ${CROP_NAMES.join(', ')}` : undefined),
      })
      .default({}),
    {
      title: 'Crops',
      description: `A technique for each crop: ${CROP_NAMES.join(', ')}.`,
      section: 'Objects',
    },
  ),
  quality: qualityParams,
})

export type GardenParams = z.infer<typeof gardenParams>
