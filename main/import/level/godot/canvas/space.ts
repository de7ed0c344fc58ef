/** Where a 2D node lies in its parent. */
import { mat2d, type ReadonlyMat2d } from 'gl-matrix'
import type { Vec2 } from '../../../../../core/base/vectors.ts'
import { numberIn, numbersIn, type Properties } from '../../../../../core/formats/levels/godot/properties.ts'
import type { SceneNode } from '../scene-node.ts'

export const IDENTITY: ReadonlyMat2d = [1, 0, 0, 1, 0, 0]

const PLAIN_TYPE =
  /3D$|^(Node|WorldEnvironment|Timer|Animation(Player|Tree)|AudioStreamPlayer|NavigationAgent2D|Multiplayer\w+|SubViewport)$/
const CONTROL_TYPE =
  /^(Control|Panel|ItemList|Tree|TabBar|\w*(Container|Rect|Label|Edit|Slider|Bar|Separator|Box)|(?!TouchScreen)\w*Button)$/

export function product(...matrices: ReadonlyMat2d[]): ReadonlyMat2d {
  return matrices.reduce((left, right) => mat2d.multiply([], left, right))
}

export function shift(x: number, y: number): ReadonlyMat2d {
  return [1, 0, 0, 1, x, y]
}

export function scaling(x: number, y: number): ReadonlyMat2d {
  return [x, 0, 0, y, 0, 0]
}

export function vectorIn(properties: Properties, key: string, usual = 0): Vec2 {
  return numbersIn<Vec2>(properties, key, [usual, usual])
}

export function isCanvasLayer({ type }: SceneNode): boolean {
  return type === 'CanvasLayer' || type === 'ParallaxBackground'
}

/** Any other node passes nothing on to its children, which start afresh in their canvas. */
export function isCanvasItem(node: SceneNode): boolean {
  return !isCanvasLayer(node) && !PLAIN_TYPE.test(node.type)
}

export function isControl({ type }: SceneNode): boolean {
  return CONTROL_TYPE.test(type)
}

export function turnedAndScaled(properties: Properties, [x, y]: Vec2): ReadonlyMat2d {
  const rotation = numberIn(properties, 'rotation', 0)
  const skewed = rotation + numberIn(properties, 'skew', 0)
  const [across, down] = vectorIn(properties, 'scale', 1)
  return [
    Math.cos(rotation) * across,
    Math.sin(rotation) * across,
    -Math.sin(skewed) * down,
    Math.cos(skewed) * down,
    x,
    y,
  ]
}

/** A control's anchors are shares of `parentSize`. Only a control has a size. */
export function frameOf(node: SceneNode, parentSize: Vec2): { parentFromItem: ReadonlyMat2d; size: Vec2 } {
  const { properties } = node
  if (!isControl(node))
    return { parentFromItem: turnedAndScaled(properties, vectorIn(properties, 'position')), size: [0, 0] }
  const [left, top, right, bottom] = ['left', 'top', 'right', 'bottom'].map(
    (side, k) =>
      numberIn(properties, `anchor_${side}`, 0) * parentSize[k % 2] + numberIn(properties, `offset_${side}`, 0),
  )
  const [x, y] = vectorIn(properties, 'pivot_offset')
  return {
    parentFromItem: product(turnedAndScaled(properties, [left + x, top + y]), shift(-x, -y)),
    size: [Math.max(0, right - left), Math.max(0, bottom - top)],
  }
}
