import { z } from 'zod'
import { color, group, param } from '../../params/declare.ts'
import { viewParams } from '../../params/view.ts'

const distance = z.number().min(-512).max(512)
const share = z.number().min(0).max(1)

export const MAX_SPRITES = 20_000
export const MAX_COORDINATE = 2 ** 20
export const SCALES = { min: 0.01, max: 64 }
const coordinate = z.number().min(-MAX_COORDINATE).max(MAX_COORDINATE)
const factor = z.number().min(1).max(MAX_COORDINATE)
const side = z.number().min(1).max(16_384)

const placedSprite = z.strictObject({
  frame: param(z.string().nullable().default(null), {
    title: 'Frame',
    description: 'The name of its frame in the atlas.',
    nullLabel: 'the first',
  }),
  position: param(z.tuple([coordinate, coordinate]).nullable().default(null), {
    title: 'Position',
    description: 'The middle of its untrimmed rectangle, right and down from the top left of the screen.',
    unit: 'px',
    step: 1,
    nullLabel: 'centre',
  }),
  scale: param(z.number().min(SCALES.min).max(SCALES.max).default(1), {
    title: 'Scale',
    description: 'Screen pixels for each texel.',
    step: 0.05,
    slider: [0.1, 4],
  }),
  stretch: param(z.tuple([factor, factor]).default([1, 1]), {
    title: 'Stretch',
    description: 'How many times wider and taller it is than its scale makes it.',
    step: 0.05,
    slider: [1, 8],
  }),
  rotation: param(z.number().min(-360).max(360).default(0), {
    title: 'Rotation',
    description: 'Clockwise, about its middle.',
    unit: '°',
    step: 1,
    slider: [-180, 180],
  }),
  flip: param(z.boolean().default(false), {
    title: 'Flip',
    description: 'Mirrored left to right, before it is turned.',
  }),
  tint: param(color().default('#ffffff'), { title: 'Tint', description: 'Multiplies the colour of its art.' }),
  opacity: param(share.default(1), { title: 'Opacity', description: 'Its shadow fades with it.', step: 0.01 }),
  layer: param(z.int().min(-32_768).max(32_767).default(0), {
    title: 'Layer',
    description: 'A higher layer is drawn in front. Within a layer, a later entry is.',
    slider: [-10, 10],
  }),
  casts: param(z.boolean().default(true), { title: 'Casts', description: 'Whether it has a shadow.' }),
})

const layout = z
  .record(z.string(), placedSprite)
  .refine((entries) => Object.keys(entries).length <= MAX_SPRITES, `expected at most ${MAX_SPRITES} sprites`)

export const spriteParams = z.strictObject({
  count: param(z.int().min(1).max(MAX_SPRITES).default(1000), {
    title: 'Sprites',
    description: 'How many sprites are drawn. A single one stands upright and unscaled in the centre.',
    section: 'Scene',
    slider: [1, 5000],
  }),
  sprite: param(z.string().nullable().default(null), {
    title: 'Frame',
    description: 'The name of one frame to show in place of all.',
    section: 'Scene',
    nullLabel: 'all',
  }),
  scatter: group({
    size: param(z.number().min(2).max(2048).nullable().default(64), {
      title: 'Size',
      description: 'Scales the atlas so that the average sprite covers as much of the screen as a square of this side.',
      section: 'Scene',
      unit: 'px',
      step: 1,
      slider: [8, 256],
      nullLabel: 'as drawn',
    }),
    scale: param(z.number().positive().max(2048).nullable().default(null), {
      title: 'Scale',
      description: 'Screen pixels for each texel. Set, it sizes the sprites, and Size only spaces them.',
      section: 'Scene',
      step: 0.05,
      slider: [0.1, 4],
      nullLabel: 'by size',
    }),
    overlap: param(share.default(0), {
      title: 'Overlap',
      description: 'From spread evenly over the screen to piled up in its middle.',
      section: 'Scene',
      step: 0.01,
    }),
  }),
  layout: param(layout.default({}), {
    title: 'Layout',
    description: 'Your own screen: sprites by any id. With entries it takes the place of the scatter and its motion.',
    section: 'Scene',
  }),
  layoutView: group({
    size: param(z.tuple([side, side]).nullable().default(null), {
      title: 'Layout size',
      description: 'The screen that the layout was made for. On another it is scaled and centred, as a camera does it.',
      section: 'Display',
      unit: 'px',
      step: 1,
      nullLabel: 'not scaled',
    }),
    keep: param(z.enum(['both', 'height', 'width']).default('both'), {
      title: 'Layout keeps',
      description: "Which of the layout's sides stay wholly in view on a screen of another shape.",
      section: 'Display',
    }),
  }),
  atlas: group({
    asIs: param(z.boolean().default(false), {
      title: 'Atlas as it is',
      description:
        'No padding is added and no quad grows, so you see the clipping and bleeding that the engine would show.',
      section: 'Scene',
    }),
    premultiplied: param(z.boolean().default(false), {
      title: 'Premultiplied',
      description: "The art's colours are already multiplied by alpha, though no descriptor says so.",
      section: 'Display',
    }),
    filter: param(z.enum(['trilinear', 'bilinear', 'nearest']).default('trilinear'), {
      title: 'Filter',
      description:
        'Bilinear reads one mip level where trilinear blends two. That halves the cost of a sample, but one-pass softness then moves in steps of two. Nearest is for pixel art.',
      section: 'Display',
    }),
  }),
  shadow: group({
    offset: param(z.tuple([distance, distance]).default([6, 6]), {
      title: 'Offset',
      description: 'How far the shadow falls to the right and down, on screen, however the sprite is turned.',
      section: 'Shadow',
      step: 0.5,
      slider: [-32, 32],
    }),
    softness: param(z.number().min(0).max(256).default(4), {
      title: 'Softness',
      description: 'The blur radius, twice the sigma of its Gaussian. 0 is a hard shadow.',
      section: 'Shadow',
      step: 0.5,
      slider: [0, 24],
    }),
    unit: param(z.enum(['pixels', 'texels']).default('pixels'), {
      title: 'Unit',
      description:
        'Offset and softness are in pixels of the screen, or in texels, which grow and shrink with the sprite.',
      section: 'Shadow',
    }),
    color: param(color().default('#000000'), {
      title: 'Colour',
      description: "The shadow's colour.",
      section: 'Shadow',
    }),
    opacity: param(share.default(0.5), {
      title: 'Opacity',
      description: 'How dark the shadow is where nothing softens it.',
      section: 'Shadow',
      step: 0.01,
    }),
  }),
  light: group({
    sweep: param(z.number().min(0).max(180).default(0), {
      title: 'Light sweep',
      description:
        'The light swings this far to either side, and the offset turns with it. A still shows it swung clockwise.',
      section: 'Light',
      unit: '°',
      step: 1,
    }),
  }),
  motion: group({
    move: param(z.boolean().default(true), {
      title: 'Move',
      description: 'Sprites drift about in the live picture.',
      section: 'Motion',
    }),
    turn: param(z.number().min(0).max(180).default(0), {
      title: 'Turn',
      description: 'Sprites rock this far to either side.',
      section: 'Motion',
      unit: '°',
      step: 1,
    }),
    flip: param(z.boolean().default(false), {
      title: 'Flip',
      description: 'Sprites face left and right by turns.',
      section: 'Motion',
    }),
    fade: param(share.default(0), {
      title: 'Fade',
      description: 'How far sprites fade out and in, taking their shadows with them.',
      section: 'Motion',
      step: 0.01,
    }),
  }),
  ...viewParams.shape,
})

export type SpriteParams = z.infer<typeof spriteParams>
