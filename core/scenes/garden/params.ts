import { z } from 'zod'
import { color, group, param } from '../../params/declare.ts'
import { qualityParams } from '../../params/quality.ts'
import { sunSoftnessParams } from '../../params/softness.ts'
import { viewParams } from '../../params/view.ts'
import { techniqueParam } from '../level/params.ts'
import { CROP_NAMES } from './crops.ts'
import { MAX_TILES } from './field.ts'

/** Sixteen stages are 15 grey levels apart. */
export const MAX_STAGES = 16

const gridSide = z.int().min(1).max(MAX_TILES).nullable().default(null)
const cropName = z.string().refine((name) => CROP_NAMES.includes(name))

export const gardenParams = viewParams.extend({
  background: viewParams.shape.background
    .unwrap()
    .default('#27434a')
    .meta({ ...viewParams.shape.background.meta() }),
  tiles: param(z.int().min(1).max(MAX_TILES).default(127), {
    title: 'Tiles',
    description: 'How many beds there are, unless both columns and rows are set. The camera frames them all.',
    section: 'Scene',
    slider: [1, 469],
  }),
  grid: group({
    shape: param(z.enum(['hexagonal', 'square']).default('hexagonal'), {
      title: 'Grid',
      description: 'The shape of a tile.',
      section: 'Scene',
    }),
    columns: param(gridSide, {
      title: 'Columns',
      description: 'Lays the tiles out in rows of this many.',
      section: 'Scene',
      slider: [1, 40],
      nullLabel: 'auto',
    }),
    rows: param(gridSide, {
      title: 'Rows',
      description: 'Lays the tiles out in this many rows.',
      section: 'Scene',
      slider: [1, 40],
      nullLabel: 'auto',
    }),
  }),
  plants: param(z.int().min(1).max(24).default(6), {
    title: 'Plants a tile',
    description: 'One stands in the middle, and more in a ring. Above six they shrink to fit.',
    section: 'Scene',
  }),
  growth: param(z.number().min(0).max(1).default(1), {
    title: 'Growth',
    description: 'From bare soil to harvest. The sections of a plant sprout one after another.',
    section: 'Scene',
    step: 0.01,
  }),
  draws: param(z.enum(['per-tile', 'per-plant']).default('per-tile'), {
    title: 'Plant draws',
    description: 'Merge the plants of a tile into one draw call, or draw each by itself. The picture is the same.',
    section: 'Scene',
  }),
  plant: group({
    order: param(z.enum(['height', 'name', 'file']).default('height'), {
      title: 'Sections sprout by',
      description: 'The order of the nodes of your own plant: lowest first, by name, or as the file lists them.',
      section: 'Scene',
    }),
    stages: param(z.int().min(1).max(MAX_STAGES).default(6), {
      title: 'Most stages',
      description: 'A plant of yours with more nodes sprouts several at a time. Fewer stages bear more compression.',
      section: 'Scene',
    }),
    sections: param(z.string().nullable().default(null), {
      title: 'Sections',
      description: 'Your own order of nodes, such as "stem, leaf1 + leaf2, flower". Those left out come last.',
      section: 'Scene',
      nullLabel: 'auto',
    }),
    size: param(z.number().min(0.1).max(1.4).default(1), {
      title: 'Plant size',
      description: 'Scales your own plant. At 1 it fits its tile with room for the shadow.',
      section: 'Scene',
      step: 0.05,
    }),
  }),
  ground: group({
    alpha: param(z.enum(['auto', 'mask', 'replace']).default('auto'), {
      title: 'Ground alpha',
      description:
        "Whether your ground image's alpha is a baked mask, or is replaced by one. Auto takes it for a mask if it has any and the corners are opaque.",
      section: 'Scene',
    }),
  }),
  camera: group({
    pitch: param(z.number().min(10).max(90).default(44), {
      title: 'Camera height',
      description: 'The angle at which the camera looks down. 90 is from straight above.',
      section: 'Camera',
      unit: '°',
      step: 1,
    }),
    yaw: param(z.number().min(-180).max(180).default(0), {
      title: 'Camera turn',
      description: 'Walks the camera around the field, to the right. A square grid at 45 is isometric.',
      section: 'Camera',
      unit: '°',
      step: 1,
    }),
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
  softness: sunSoftnessParams,
  quality: qualityParams,
})

export type GardenParams = z.infer<typeof gardenParams>
