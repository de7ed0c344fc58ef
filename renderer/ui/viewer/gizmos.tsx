/** What is drawn over a model's picture: the lights, which can be dragged, and a box around the selected object. */
import { computed } from '@preact/signals'
import { vec3, vec4, type ReadonlyVec3 } from 'gl-matrix'
import type { VNode } from 'preact'
import type { Rect } from '../../../core/base/image.ts'
import { clipFromWorldOf } from '../../../core/forward/visibility.ts'
import { anglesOf, directionOf } from '../../../core/scene/angles.ts'
import { cornersOf, joinBounds } from '../../../core/scene/bounds.ts'
import { groundInstance } from '../../../core/scenes/level/ground.ts'
import { layoutOf } from '../../../core/scenes/level/layout.ts'
import type { LightSettings } from '../../../core/scenes/level/lights.ts'
import { rayThrough } from '../../../core/scenes/level/pick.ts'
import { levelScene, light, lights, picks, selected, selectLight } from '../state/selection.ts'
import { changeParams, project } from '../state/session.ts'
import { cropOf } from '../state/view-geometry.ts'
import { activePane, camera, panes, pictureSize } from '../state/view-state.ts'
import { Icon } from '../widgets/icon.tsx'
import { drag } from './gestures.ts'
import { cameraAxes, metresPerCssPx, orbit } from './orbit.ts'

type Point = [x: number, y: number]

/**
 * A directional light has no position, so its marker lies on a sphere around the camera's target. This is the sphere's
 * radius, as a share of the pane's shorter side.
 */
const SUN_RADIUS_SHARE = 0.34
const SPOT_ARROW_PX = 36
/** Pairs of a box's corners, which differ in one coordinate. */
const EDGES = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((a) => [1, 2, 4].filter((bit) => !(a & bit)).map((bit) => [a, a | bit]))

const selectedCorners = computed(() => {
  const id = selected.value.at(0)?.id
  if (id === undefined) return []
  const layout = layoutOf(project.peek()!.model)
  const boxes = [...layout.instances, groundInstance(layout)].filter((piece) => piece.id === id).map(({ box }) => box)
  return cornersOf(joinBounds(boxes))
})

function cropIn(cell: Rect): Rect {
  return cropOf(camera.value, pictureSize.value, cell, cell)
}

/** Projects a world point to CSS pixels from the cell's top left, or to null if it is behind the camera. */
function projected(cell: Rect, point: ReadonlyVec3): Point | null {
  const clipFromWorld = clipFromWorldOf(levelScene.value!.camera)
  const [x, y, , w] = vec4.transformMat4([0, 0, 0, 0], [point[0], point[1], point[2], 1], clipFromWorld)
  if (w <= 0) return null
  const [crop, { width, height }, { zoom }] = [cropIn(cell), pictureSize.value, camera.value]
  return [(((x / w + 1) / 2) * width - crop.x) * zoom, (((y / w + 1) / 2) * height - crop.y) * zoom]
}

function sunRadiusPx({ width, height }: Rect): number {
  return SUN_RADIUS_SHARE * Math.min(width, height, pictureSize.value.height * camera.value.zoom)
}

/** Where a light's marker is, and the point that it shines toward. */
function placeOf(cell: Rect, settings: LightSettings): { at: Point | null; toward: Point | null } {
  const direction = directionOf(settings)
  if (settings.kind === 'directional') {
    const [right, up] = cameraAxes()
    const radius = sunRadiusPx(cell)
    const [x, y] = [cell.width / 2, cell.height / 2]
    return { at: [x - radius * vec3.dot(direction, right), y + radius * vec3.dot(direction, up)], toward: [x, y] }
  }
  const ahead = vec3.scaleAndAdd([0, 0, 0], settings.position, direction, SPOT_ARROW_PX * metresPerCssPx())
  return { at: projected(cell, settings.position), toward: settings.kind === 'spot' ? projected(cell, ahead) : null }
}

/**
 * Drags a light. A directional light stays on its hemisphere. Any other keeps its distance along the view direction, or
 * with `keepsHeight` its height.
 */
function moveLight(cell: Rect, start: LightSettings, [x, y]: Point, keepsHeight: boolean): void {
  const [right, up, back] = cameraAxes()
  if (start.kind === 'directional') {
    const [across, above] = [x - cell.width / 2, cell.height / 2 - y].map((px) => px / sunRadiusPx(cell))
    const side = vec3.dot(directionOf(start), back) > 0 ? -1 : 1
    const toSun = vec3.scale([0, 0, 0], back, side * Math.sqrt(Math.max(0, 1 - across ** 2 - above ** 2)))
    vec3.scaleAndAdd(toSun, vec3.scaleAndAdd(toSun, toSun, right, across), up, above)
    const { yaw, pitch } = anglesOf(vec3.negate(toSun, toSun))
    return changeParams({ [`lights.${start.id}.yaw`]: yaw, [`lights.${start.id}.pitch`]: pitch })
  }
  const [crop, { zoom }] = [cropIn(cell), camera.peek()]
  const { origin, direction } = rayThrough(levelScene.peek()!, crop.x + x / zoom, crop.y + y / zoom)
  const normal = keepsHeight ? vec3.fromValues(0, 1, 0) : back
  const metres = (vec3.dot(start.position, normal) - vec3.dot(origin, normal)) / vec3.dot(direction, normal)
  // Near the horizon, the ray meets a horizontal plane very far away or not at all.
  if (keepsHeight && !(metres > 0 && metres < 10 * orbit().distance)) return
  changeParams({ [`lights.${start.id}.position`]: vec3.scaleAndAdd([0, 0, 0], origin, direction, metres) })
}

function Marker({ cell, settings, at }: { cell: Rect; settings: LightSettings; at: Point }): VNode {
  const { id, kind, color } = settings
  return (
    <button
      type="button"
      class={picks.tab.value === 'Lights' ? 'marker' : 'marker shy'}
      aria-label={`Light ${id}`}
      aria-pressed={picks.tab.value === 'Lights' && light.value?.id === id}
      title={kind === 'directional' ? `${id}: drag to turn` : `${id}: drag to move, with Shift to keep its height`}
      style={{ left: `${at[0]}px`, top: `${at[1]}px`, color }}
      onClick={() => selectLight(id)}
      onPointerDown={(press) => {
        selectLight(id)
        drag(press, ({ clientX, clientY, shiftKey }) =>
          moveLight(cell, settings, [at[0] + clientX - press.clientX, at[1] + clientY - press.clientY], shiftKey),
        )
      }}
    >
      <Icon name={kind} />
    </button>
  )
}

function pathOf(lines: (Point | null)[][]): string {
  return lines.map(([from, to]) => (from && to ? `M${from.join(' ')}L${to.join(' ')}` : '')).join('')
}

function CellGizmos({ cell, withLights }: { cell: Rect; withLights: boolean }): VNode {
  const corners = selectedCorners.value.map((corner) => projected(cell, corner))
  const markers = lights.value
    .filter(({ on }) => withLights && on)
    .map((settings) => ({ settings, ...placeOf(cell, settings) }))
  const aimed = markers.filter(({ settings }) => picks.tab.value === 'Lights' && settings.id === light.value?.id)
  const { x, y, width, height } = cell
  return (
    <div class="gizmos" style={{ left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` }}>
      <svg aria-hidden="true">
        {corners.length > 0 && <path class="selection" d={pathOf(EDGES.map((ends) => ends.map((i) => corners[i])))} />}
        <path class="aim" d={pathOf(aimed.map(({ at, toward }) => [at, toward]))} />
      </svg>
      {markers.map(({ settings, at }) => at && <Marker key={settings.id} {...{ cell, settings, at }} />)}
    </div>
  )
}

/** Light markers are drawn only in the active pane, since in every pane they would hide the shadows. */
export function Gizmos(): VNode | null {
  if (!levelScene.value) return null
  const cells = [...new Set(panes.value.map(({ cell }) => cell))]
  return (
    <>
      {cells.map((cell, index) => (
        <CellGizmos key={index} cell={cell} withLights={cell === activePane.value?.cell} />
      ))}
    </>
  )
}
