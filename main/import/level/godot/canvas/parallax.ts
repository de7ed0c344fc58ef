/** Layers that scroll at their own rate and repeat, where they stand for one place of the camera. */
import { mat2d, vec2, type ReadonlyMat2d } from 'gl-matrix'
import { clamped } from '../../../../../core/base/numbers.ts'
import type { Vec2 } from '../../../../../core/base/vectors.ts'
import { countIn, flagIn, type Properties } from '../../../../../core/formats/levels/godot/properties.ts'
import { product, scaling, turnedAndScaled, vectorIn } from './space.ts'
import type { View } from './view.ts'

export interface Scrolled {
  parentFromItem: ReadonlyMat2d
  /** How far each copy lies from the layer, in the layer's own space. */
  copies: Vec2[]
}

const MAX_REPEATS = 100

function wrapped(value: number, period: number): number {
  return value - period * Math.floor(value / period)
}

function copiesOf(period: number[], repeats: number): Vec2[] {
  const [xs, ys] = period.map((step) =>
    step ? Array.from({ length: repeats + 1 }, (_, i) => (i - (repeats >> 1)) * step) : [0],
  )
  return ys.flatMap((y) => xs.map((x): Vec2 => [x, y]))
}

export function parallax2D(properties: Properties, { size, viewFromWorld }: View): Scrolled {
  const center = vec2.transformMat2d([], [size[0] / 2, size[1] / 2], mat2d.invert([], viewFromWorld) ?? viewFromWorld)
  const [period, offset] = [vectorIn(properties, 'repeat_size'), vectorIn(properties, 'scroll_offset')]
  const [rate, scale] = [vectorIn(properties, 'scroll_scale', 1), vectorIn(properties, 'scale', 1)]
  const [begin, end] = [vectorIn(properties, 'limit_begin', -1e7), vectorIn(properties, 'limit_end', 1e7)]
  const position = size.map((side, k) => {
    const corner = flagIn(properties, 'ignore_camera_scroll')
      ? vectorIn(properties, 'screen_offset')[k]
      : center[k] - side / 2
    const scroll = rate[k] * (begin[k] <= end[k] - side ? clamped(corner, begin[k], end[k] - side) : corner) - offset[k]
    return (
      (flagIn(properties, 'follow_viewport', true) ? corner : 0) -
      (period[k] ? wrapped(scroll, period[k] * scale[k]) : scroll)
    )
  })
  const repeats = Math.min(MAX_REPEATS, countIn(properties, 'repeat_times', 1, 1))
  return { parentFromItem: turnedAndScaled(properties, position as Vec2), copies: copiesOf(period, repeats) }
}

/** A ParallaxLayer, which lies in the screen's space under its ParallaxBackground. */
export function parallaxLayer(
  properties: Properties,
  background: Properties,
  { size, viewFromWorld, anchor }: View,
): Scrolled {
  const cameraZoom =
    (Math.hypot(viewFromWorld[0], viewFromWorld[1]) + Math.hypot(viewFromWorld[2], viewFromWorld[3])) / 2
  const ignoresZoom = flagIn(background, 'scroll_ignore_camera_zoom')
  const zoom = ignoresZoom ? 1 : cameraZoom
  const [begin, end] = [vectorIn(background, 'scroll_limit_begin'), vectorIn(background, 'scroll_limit_end')]
  const [period, scale] = [vectorIn(properties, 'motion_mirroring'), vectorIn(properties, 'scale', 1)]
  const position = size.map((side, k) => {
    const free =
      vectorIn(background, 'scroll_base_offset')[k] +
      viewFromWorld[4 + k] * vectorIn(background, 'scroll_base_scale', 1)[k]
    const held = begin[k] < end[k] ? -Math.max(begin[k], Math.min(-free, end[k] - side)) : free
    const scroll = ignoresZoom ? (held + anchor * side * (cameraZoom - 1)) / cameraZoom : held
    const own = vectorIn(properties, 'motion_offset')[k] + vectorIn(properties, 'position')[k]
    const start = scroll * vectorIn(properties, 'motion_scale', 1)[k] + own * zoom
    return period[k] ? -wrapped(-start, period[k] * zoom) : start
  })
  return {
    parentFromItem: product(turnedAndScaled(properties, position as Vec2), scaling(zoom, zoom)),
    copies: copiesOf([period[0] * scale[0], period[1] * scale[1]], 1),
  }
}
