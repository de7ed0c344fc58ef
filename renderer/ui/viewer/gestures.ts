/** Pan and zoom by pointer, wheel and keyboard. */
import { fittingZoom, panned, zoomed } from './geometry.ts'
import { camera, cellSize, choices, panes, pictureSize } from './view-state.ts'

const KEY_STEP_PX = 40
const ARROWS: Partial<Record<string, [number, number]>> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
}

function pan(dx: number, dy: number): void {
  choices.camera.value = panned(camera.peek(), pictureSize.peek(), dx, dy)
}

function zoomBy(factor: number, dx?: number, dy?: number): void {
  choices.camera.value = zoomed(camera.peek(), cellSize.peek(), pictureSize.peek(), factor, dx, dy)
}

export function zoomTo(zoom: number): void {
  zoomBy(zoom / camera.peek().zoom)
}

/** To the next power of two, so that stepping always finds 100% again. */
export function stepZoom(direction: 1 | -1): void {
  zoomTo(2 ** (direction * (Math.floor(direction * Math.log2(camera.peek().zoom) + 1e-6) + 1)))
}

export function fit(): void {
  zoomTo(fittingZoom(cellSize.peek(), pictureSize.peek()))
}

/** Calls `move` with each step of the drag that this press starts. */
export function drag(press: PointerEvent, move: (event: PointerEvent, previous: PointerEvent) => void): void {
  if (press.button > 1) return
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

export const gestures = {
  onPointerDown(press: PointerEvent): void {
    drag(press, (event, previous) => pan(event.clientX - previous.clientX, event.clientY - previous.clientY))
  },
  onWheel(event: WheelEvent): void {
    event.preventDefault()
    const { offsetX, offsetY } = event
    const under = panes.peek().findLast(({ cell }) => offsetX >= cell.x && offsetY >= cell.y)
    if (!under) return
    const { x, y, width, height } = under.cell
    // A trackpad's pinch arrives as a wheel with Ctrl held, in much smaller steps.
    zoomBy(2 ** (-event.deltaY / (event.ctrlKey ? 100 : 400)), offsetX - x - width / 2, offsetY - y - height / 2)
  },
  onDblClick(): void {
    choices.camera.value = null
  },
  onKeyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return
    const arrow = ARROWS[event.key]
    if (arrow) pan(arrow[0] * KEY_STEP_PX, arrow[1] * KEY_STEP_PX)
    else if (event.key === '+' || event.key === '=') stepZoom(1)
    else if (event.key === '-') stepZoom(-1)
    else if (event.key === '0') fit()
    else if (event.key === '1') zoomTo(1)
    else return
    event.preventDefault()
  },
}
