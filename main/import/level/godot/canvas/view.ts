/** What a 2D scene shows: the project's viewport, moved by the current Camera2D. */
import { mat2d, vec2, type ReadonlyMat2d } from 'gl-matrix'
import { clamped } from '../../../../../core/base/numbers.ts'
import type { Vec2 } from '../../../../../core/base/vectors.ts'
import {
  flagIn,
  numberIn,
  numbersIn,
  textIn,
  type Properties,
} from '../../../../../core/formats/levels/godot/properties.ts'
import { usualScreen } from '../../layout-builder.ts'
import type { Placed } from '../placed.ts'
import { frameOf, IDENTITY, isCanvasItem, product, scaling, shift, vectorIn } from './space.ts'

interface Viewport {
  /** In the scene's pixels. */
  size: Vec2
  /** The size at which it is drawn. */
  screen: Vec2
}

export interface View {
  size: Vec2
  viewFromWorld: ReadonlyMat2d
  /** Where the camera is, as a share of the view from its top left. */
  anchor: number
  /** Without one, the view may yet be moved. */
  hasCamera: boolean
}

const SIDES = { min: 16, max: 4096 }
/** In lengths of the view's longer side. No screen shows more than this around the view's middle. */
const VIEW_REACH = 1.5
const NO_LIMIT = 10_000_000
const LIMIT_KEYS = [
  ['limit_left', 'limit_right'],
  ['limit_top', 'limit_bottom'],
]

function wholeSides(size: number[]): Vec2 {
  return size.map((side) => clamped(Math.round(side), SIDES.min, SIDES.max)) as Vec2
}

export function subViewport(properties: Properties): Viewport {
  const screen = wholeSides(numbersIn(properties, 'size', [512, 512]))
  const size = vectorIn(properties, 'size_2d_override')
  return { size: flagIn(properties, 'size_2d_override_stretch') && size[0] > 0 ? wholeSides(size) : screen, screen }
}

/** `display` is that section of the project's settings. A project that does not stretch is taken to keep its shape. */
export function mainViewport(display: Properties): Viewport {
  const base = wholeSides([
    numberIn(display, 'window/size/viewport_width', 1152),
    numberIn(display, 'window/size/viewport_height', 648),
  ])
  const mode = textIn(display, 'window/stretch/mode', 'disabled')
  const aspect = mode === 'disabled' ? 'keep' : textIn(display, 'window/stretch/aspect', 'keep')
  const phone = usualScreen(base)
  const zoom = Math.min(phone[0] / base[0], phone[1] / base[1])
  const grows = ['keep_height', 'keep_width'].map((kept) => aspect === 'expand' || aspect === kept)
  const shown = base.map((side, k) => (grows[k] ? phone[k] / zoom : side))
  const scale = clamped(numberIn(display, 'window/stretch/scale', 1), 0.01, 100)
  const size = shown.map((side) => side / scale) as Vec2
  return { size, screen: wholeSides(mode === 'viewport' ? size : shown.map((side) => side * zoom)) }
}

function worldFromItem({ node, parent }: Placed): ReadonlyMat2d {
  const { parentFromItem } = frameOf(node, [0, 0])
  const inherits = parent && isCanvasItem(parent.node) && !flagIn(node.properties, 'top_level')
  return inherits ? product(worldFromItem(parent), parentFromItem) : parentFromItem
}

export function cameraView(camera: Placed | undefined, size: Vec2): View {
  if (!camera) return { size, viewFromWorld: IDENTITY, anchor: 0, hasCamera: false }
  const { properties } = camera.node
  const world = worldFromItem(camera)
  const zoom = vectorIn(properties, 'zoom', 1).map((value) => value || 1)
  const turn = flagIn(properties, 'ignore_rotation', true) ? 0 : Math.atan2(world[1], world[0])
  const anchor = flagIn(properties, 'anchor_mode', true) ? 0.5 : 0
  const reach = vec2.rotate([], [(anchor * size[0]) / zoom[0], (anchor * size[1]) / zoom[1]], [0, 0], turn)
  const offset = vectorIn(properties, 'offset')
  const [left, top] = LIMIT_KEYS.map(([lowKey, highKey], k) => {
    const start = world[4 + k] - reach[k]
    if (!flagIn(properties, 'limit_enabled', true)) return start + offset[k]
    const low = numberIn(properties, lowKey, -NO_LIMIT)
    const high = numberIn(properties, highKey, NO_LIMIT) - 2 * reach[k]
    return (low > high ? (low + high) / 2 : clamped(start, low, high)) + offset[k]
  })
  return {
    size,
    anchor,
    hasCamera: true,
    viewFromWorld: product(scaling(zoom[0], zoom[1]), mat2d.fromRotation([], -turn), shift(-left, -top)),
  }
}

/** Whether a screen of some shape could show a circle in an item's space. */
export function mayShow({ size, hasCamera }: View, viewFromItem: ReadonlyMat2d, center: Vec2, radius: number): boolean {
  const [x, y] = vec2.transformMat2d([], center, viewFromItem)
  const scale =
    Math.abs(viewFromItem[0]) + Math.abs(viewFromItem[1]) + Math.abs(viewFromItem[2]) + Math.abs(viewFromItem[3])
  const reach = VIEW_REACH * Math.max(...size) + radius * scale
  return !hasCamera || (Math.abs(x - size[0] / 2) < reach && Math.abs(y - size[1] / 2) < reach)
}
