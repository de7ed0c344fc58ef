/** Moves the picture, or a model's camera, by pointer, wheel and keyboard. */
import type { Vec2 } from '../../../core/base/vectors.ts'
import { pickObject } from '../../../core/scenes/level/pick.ts'
import { pickSprite } from '../../../core/scenes/sprites/layout.ts'
import { levelScene, picks, selectObject } from '../state/selection.ts'
import { changeParams } from '../state/session.ts'
import { changeSprite, chooseSprite, layoutPoint, placedScene, spriteKey } from '../state/sprite-layout.ts'
import { cropOf, panned } from '../state/view-geometry.ts'
import {
  camera,
  cases,
  choices,
  isModel,
  orbits,
  panes,
  pictureSize,
  view,
  zoomBy,
  zoomTo,
  zoomToFit,
  type Pane,
} from '../state/view-state.ts'
import { dollyCamera, panCamera, turnCamera } from './orbit.ts'

const KEY_STEP_PX = 40
const KEY_DOLLY = 1.25
/** A press that moves no further than this is a click, and not a drag. */
const CLICK_SLOP_PX = 3
const ARROWS: Partial<Record<string, [number, number]>> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
}

function pan(dx: number, dy: number): void {
  choices.camera.value = panned(camera.peek(), pictureSize.peek(), dx, dy)
}

/** To the next power of two, so that stepping always finds 100% again. */
export function stepZoom(direction: 1 | -1): void {
  zoomTo(2 ** (direction * (Math.floor(direction * Math.log2(camera.peek().zoom) + 1e-6) + 1)))
}

/** Calls `move` with each step of the drag that this press starts. */
export function drag(press: PointerEvent, move: (event: PointerEvent, previous: PointerEvent) => void): void {
  if (press.button > 2) return
  const element = press.currentTarget as HTMLElement
  const listeners = new AbortController()
  let previous = press
  const onMove = (event: PointerEvent): void => {
    move(event, previous)
    previous = event
  }
  element.setPointerCapture(press.pointerId)
  element.addEventListener('pointermove', onMove, { signal: listeners.signal })
  element.addEventListener('lostpointercapture', () => listeners.abort(), { once: true })
}

function paneUnder({ offsetX, offsetY }: MouseEvent): Pane | undefined {
  return panes.peek().findLast(({ window }) => offsetX >= window.x && offsetY >= window.y)
}

/** In the picture's pixels. */
function pointUnder(event: MouseEvent): Vec2 | null {
  const [pane, picture] = [paneUnder(event), pictureSize.peek()]
  if (!pane) return null
  const { x, y } = cropOf(camera.peek(), picture, pane.cell, { ...pane.cell, x: event.offsetX, y: event.offsetY })
  return x >= 0 && y >= 0 && x <= picture.width && y <= picture.height ? [x, y] : null
}

function objectUnder(event: MouseEvent): ReturnType<typeof pickObject> {
  const point = pointUnder(event)
  return point && pickObject(levelScene.peek()!, ...point)
}

/** Selects the placed sprite under a press, and returns a function that moves it. */
function grabSprite(press: PointerEvent): ((dx: number, dy: number) => void) | undefined {
  const [scene, point] = [placedScene.peek(), pointUnder(press)]
  if (!scene || !point || press.button > 0) return undefined
  const sprite = pickSprite(scene, ...point)
  chooseSprite(sprite?.id ?? null)
  if (!sprite) return undefined
  let [x, y] = sprite.centerPx
  return (dx, dy) => {
    x += dx / camera.peek().zoom
    y += dy / camera.peek().zoom
    changeSprite(sprite.id!, { position: layoutPoint([x, y]) })
  }
}

/** What a drag or an arrow key moves. */
function moverFor(sideways: boolean): (dx: number, dy: number) => void {
  return !orbits.peek() ? pan : sideways ? panCamera : turnCamera
}

let wasDragged = false

export const gestures = {
  onPointerDown(press: PointerEvent): void {
    const move = grabSprite(press) ?? moverFor(press.shiftKey || press.button > 0)
    wasDragged = false
    drag(press, (event, previous) => {
      const from = wasDragged ? previous : press
      const [dx, dy] = [event.clientX - from.clientX, event.clientY - from.clientY]
      wasDragged ||= Math.hypot(dx, dy) > CLICK_SLOP_PX
      if (wasDragged) move(dx, dy)
    })
  },
  onPointerMove(event: PointerEvent): void {
    const under = paneUnder(event)
    if (under && event.buttons === 0 && view.peek() !== 'mask') choices.active.value = under.caseId
  },
  onClick(event: MouseEvent): void {
    if (!isModel.peek() || wasDragged) return
    const hit = objectUnder(event)
    // Select the clicked pane's tier too, so that the doctor explains the picture that was clicked.
    const tier = cases.peek().find(({ id }) => id === paneUnder(event)?.caseId)?.tier
    if (hit && tier !== undefined) picks.tier.value = tier
    selectObject(hit?.id ?? null)
  },
  onContextMenu(event: MouseEvent): void {
    event.preventDefault()
  },
  onWheel(event: WheelEvent): void {
    event.preventDefault()
    const under = paneUnder(event)
    if (!under) return
    const { x, y, width, height } = under.cell
    // A trackpad's pinch arrives as a wheel with Ctrl held, in much smaller steps.
    const factor = 2 ** (-event.deltaY / (event.ctrlKey ? 100 : 400))
    if (orbits.peek()) dollyCamera(factor)
    else zoomBy(factor, event.offsetX - x - width / 2, event.offsetY - y - height / 2)
  },
  onDblClick(event: MouseEvent): void {
    if (!orbits.peek()) choices.camera.value = null
    const hit = orbits.peek() && objectUnder(event)
    if (hit) changeParams({ 'camera.target': hit.pointWorld })
  },
  onKeyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return
    if (spriteKey(event)) return event.preventDefault()
    const arrow = ARROWS[event.key]
    const step = ({ '+': 1, '=': 1, '-': -1 } as const)[event.key]
    if (arrow) moverFor(event.shiftKey)(arrow[0] * KEY_STEP_PX, arrow[1] * KEY_STEP_PX)
    else if (step && orbits.peek()) dollyCamera(KEY_DOLLY ** step)
    else if (step) stepZoom(step)
    else if (event.key === '0') zoomToFit()
    else if (event.key === '1') zoomTo(1)
    else if (event.key === 'Escape') selectObject(null)
    else return
    event.preventDefault()
  },
}
