/** The draw that puts one pane on the canvas. */
import { recentCache, serialOf } from '../../../core/base/cache.ts'
import { workingColor } from '../../../core/base/color.ts'
import type { Image, Size } from '../../../core/base/image.ts'
import type { Draw, Mesh, Program, RenderTarget, Texture, Uniforms } from '../../../core/frame/pass.ts'
import { imageTexture } from '../../../core/frame/texture.ts'
import { cropOf, type PanZoom } from '../state/view-geometry.ts'
import type { Pane, View } from '../state/view-state.ts'
import fragment from './pane.frag.glsl?raw'
import vertex from './pane.vert.glsl?raw'
import { DIFFERENCE, OVERDRAW_STEPS } from './scales.ts'

const quad: Mesh = {
  attributes: { corner: { size: 2, data: new Float32Array([0, 0, 1, 0, 0, 1, 1, 1]) } },
  indices: new Uint16Array([0, 1, 2, 2, 1, 3]),
}

const rampSize = { width: OVERDRAW_STEPS.at(-1)!.layers + 1, height: 1 }

const ramp: Texture = {
  kind: 'texture',
  key: 'viewer overdraw ramp',
  ...rampSize,
  filter: 'nearest',
  srgb: false,
  storage: { ...rampSize, format: 'rgba8', hasAlpha: false, mipmaps: false },
  levels() {
    const texels = Array.from({ length: rampSize.width }, (_, layers) => [
      ...workingColor(OVERDRAW_STEPS.findLast((step) => step.layers <= layers)!.color, 'gamma'),
      1,
    ])
    return [{ ...rampSize, data: Uint8Array.from(texels.flat(), (value) => Math.round(value * 255)) }]
  },
}

const programs = recentCache<Program>(8)

function programFor(view: View, samplesLinear: boolean): Program {
  const name = `viewer ${view}${samplesLinear ? ' linear' : ''}`
  const defines = [
    view.toUpperCase(),
    `RAMP_WIDTH ${rampSize.width}.0`,
    `FULL_DIFFERENCE ${DIFFERENCE.fullLevels / 255}`,
    ...(samplesLinear ? ['SAMPLES_LINEAR'] : []),
  ]
  return programs(name, () => ({
    name,
    vertex,
    fragment: defines.map((line) => `#define ${line}\n`).join('') + fragment,
  }))
}

/** The ground-truth reference as a texture, in the same colour space as `picture`. */
export function referenceTexture(image: Image, picture: RenderTarget): Texture {
  const { width, height } = image
  return imageTexture({
    key: `viewer reference ${serialOf(image)}`,
    size: image,
    image: () => image,
    filter: 'bilinear',
    srgb: picture.color === 'srgb8',
    storage: { width, height, format: 'rgba8', hasAlpha: true, mipmaps: false },
  })
}

export interface PaneView {
  view: View
  camera: PanZoom
  area: Size & { dots: Size }
}

/** `reference` is only read in the difference view. */
export function paneDraw(
  { view, camera, area }: PaneView,
  { cell, window }: Pane,
  picture: RenderTarget,
  reference: RenderTarget | Texture,
): Draw {
  const crop = cropOf(camera, picture, cell, window)
  const own: Partial<Record<View, Uniforms>> = {
    overdraw: { ramp },
    difference: {
      reference,
      darker: workingColor(DIFFERENCE.darker, 'gamma'),
      lighter: workingColor(DIFFERENCE.lighter, 'gamma'),
    },
  }
  const uniforms: Uniforms = {
    picture,
    sizePx: [picture.width, picture.height],
    footprintPx: area.width / (area.dots.width * camera.zoom),
    cropPx: [crop.x, crop.y, crop.width, crop.height],
    // On the canvas, unlike in a target, clip-space y = 1 is the top.
    windowClip: [
      (2 * window.x) / area.width - 1,
      1 - (2 * window.y) / area.height,
      (2 * window.width) / area.width,
      (-2 * window.height) / area.height,
    ],
    ...own[view],
  }
  const program = programFor(view, picture.color === 'srgb8')
  return { material: { program, uniforms, blend: 'opaque' }, mesh: quad, first: 0, count: 6 }
}
