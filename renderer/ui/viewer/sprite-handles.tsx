/** The box around the chosen sprite: its corners scale it, and the knob above turns it. */
import type { VNode } from 'preact'
import { changeSprite, chosenSprite, placed, placedScene, tidyDegrees, tidyScale } from '../state/sprite-layout.ts'
import { cropOf } from '../state/view-geometry.ts'
import { activePane, camera, pictureSize } from '../state/view-state.ts'
import { drag } from './gestures.ts'

const SNAP_DEGREES = 15

export function Handles(): VNode | null {
  const [sprite, pane] = [chosenSprite.value, activePane.value]
  if (!sprite || !pane) return null
  const { cell } = pane
  const { zoom } = camera.value
  const crop = cropOf(camera.value, pictureSize.value, cell, cell)
  const { width, height } = placedScene.value!.atlas.frames[sprite.frame].sourceSize
  const { scale, rotation } = placed.value[sprite.id!]
  const dragging = (what: 'scale' | 'turn') => (press: PointerEvent) => {
    const box = (press.currentTarget as HTMLElement).parentElement!.getBoundingClientRect()
    const armOf = ({ clientX, clientY }: PointerEvent): [number, number] => [
      clientY - box.y - box.height / 2,
      clientX - box.x - box.width / 2,
    ]
    drag(press, (event) => {
      const [from, to] = [armOf(press), armOf(event)]
      const degrees = rotation + ((Math.atan2(...to) - Math.atan2(...from)) * 180) / Math.PI
      const snap = event.shiftKey ? SNAP_DEGREES : 1
      changeSprite(
        sprite.id!,
        what === 'scale'
          ? { scale: tidyScale((scale * Math.hypot(...to)) / Math.hypot(...from)) }
          : { rotation: tidyDegrees(Math.round(degrees / snap) * snap) },
      )
    })
  }
  const px = (length: number): string => `${length}px`
  return (
    <div class="handles" style={{ left: px(cell.x), top: px(cell.y), width: px(cell.width), height: px(cell.height) }}>
      <div
        // A press on a handle must leave the keys with the picture.
        onMouseDown={(event) => event.preventDefault()}
        style={{
          left: px((sprite.centerPx[0] - crop.x) * zoom),
          top: px((sprite.centerPx[1] - crop.y) * zoom),
          width: px(width * sprite.scale * sprite.stretch[0] * zoom),
          height: px(height * sprite.scale * sprite.stretch[1] * zoom),
          rotate: `${rotation}deg`,
        }}
      >
        {['upper left', 'upper right', 'lower left', 'lower right'].map((corner) => (
          <span key={corner} class={corner} title="Drag to scale" onPointerDown={dragging('scale')} />
        ))}
        <span class="knob" title="Drag to turn" onPointerDown={dragging('turn')} />
      </div>
    </div>
  )
}
