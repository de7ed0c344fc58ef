/** What the viewer shows. Choices that the open scene cannot honour fall back, and return when it can. */
import { computed, signal } from '@preact/signals'
import type { Rect, Size } from '../../../core/base/image.ts'
import { REFERENCE_PICTURE } from '../../../core/features/looks/reference.ts'
import type { RenderTarget } from '../../../core/frame/pass.ts'
import { techniqueOf } from '../../../core/preset/scene-kinds.ts'
import { casesOf, tierParams, type Case } from '../../../core/run/cases.ts'
import type { Scene } from '../../../core/scenes/scene.ts'
import type { Technique } from '../../../core/techniques/shared/technique.ts'
import { plannerAt } from './plans.ts'
import { picks } from './selection.ts'
import { project, seconds } from './session.ts'
import { placedScene } from './sprite-layout.ts'
import { confine, fittingZoom, gridCells, zoomed, type PanZoom } from './view-geometry.ts'

export type View = 'picture' | 'overdraw' | 'difference' | 'cascades' | 'mask' | 'atlas'
export type PaneLayout = 'grid' | 'wipe' | 'single'

export interface Pane {
  caseId: string
  /** The area that the camera is centred in. The halves of a wipe share one. */
  cell: Rect
  /** The part of the cell that is this case's. */
  window: Rect
  /** Shown in place of the case's frame. */
  mask?: RenderTarget
}

const MAX_CROP = 1.4

export const area = signal({ width: 0, height: 0, dots: { width: 0, height: 0 } })
export const layout = signal<PaneLayout>('grid')
/** What a drag on a model's picture moves. */
export const tool = signal<'camera' | 'picture'>('camera')
/** Where the wipe's edge stands, as a share of the width. */
export const split = signal(0.5)
/** Null until the artist chooses. */
export const playChoice = signal<boolean | null>(null)

export const choices = {
  view: signal<View>('picture'),
  reference: signal(''),
  left: signal(''),
  right: signal(''),
  /** The case that the pointer was last on, which is also the one shown alone. */
  active: signal(''),
  camera: signal<PanZoom | null>(null),
}

const asked = computed(() => (project.value ? casesOf(project.value.preset) : []))
const techniqueIn = ({ technique }: Case): Technique<Scene> => techniqueOf(project.value!.preset.scene, technique)
const tieredCases = computed(() => asked.value.filter((each) => techniqueIn(each).isTiered))
const maskedCase = computed(() => asked.value.find((each) => techniqueIn(each).maskViews !== undefined))

export const isModel = computed(() => project.value?.preset.scene === 'model')
export const orbits = computed(() => isModel.value && tool.value === 'camera')

/** The textures in whose alpha the garden's shadows are baked, one for each kind of tile. */
export const masks = computed((): RenderTarget[] => {
  if (!maskedCase.value) return []
  const bakes = plannerAt(project.value!, seconds.peek()).maskViews(maskedCase.value.id)
  return [...new Map(bakes.map(({ target }) => [target.key, target])).values()]
})

export const views = computed((): View[] => [
  'picture',
  'overdraw',
  'difference',
  ...(tieredCases.value.length > 0 ? (['cascades'] as const) : []),
  ...(masks.value.length > 0 ? (['mask'] as const) : []),
  ...(project.value?.preset.scene === 'sprites' ? (['atlas'] as const) : []),
])

export const view = computed(() => (views.value.includes(choices.view.value) ? choices.view.value : 'picture'))

/** The cases that the current view can show. */
export const cases = computed(() => (view.value === 'cascades' ? tieredCases : asked).value)

function chosen(choice: string, fallback: number): string {
  return (cases.value.find(({ id }) => id === choice) ?? cases.value.at(fallback))?.id ?? ''
}

/** What the difference view compares against: a case's id, or the ground-truth reference. */
export const reference = computed(() =>
  choices.reference.value === REFERENCE_PICTURE ? REFERENCE_PICTURE : chosen(choices.reference.value, 0),
)
export const againstReference = computed(() => view.value === 'difference' && reference.value === REFERENCE_PICTURE)
export const left = computed(() =>
  chosen(choices.left.value, cases.value.length > 2 && view.value !== 'cascades' ? 1 : 0),
)
export const right = computed(() => chosen(choices.right.value, -1))
const active = computed(() =>
  chosen(
    choices.active.value,
    cases.value.findIndex((each) => tieredCases.value.includes(each)),
  ),
)
export const wiping = computed(() => layout.value === 'wipe' && view.value !== 'mask' && view.value !== 'atlas')

export const pictureSize = computed((): Size => {
  if (view.value === 'mask') return masks.value[0]
  const [width, height] = project.value ? tierParams(project.value.preset).screen : [1, 1]
  return { width, height }
})

export const panes = computed((): Pane[] => {
  const { width, height } = area.value
  if (view.value === 'atlas' || cases.value.length === 0 || width === 0 || height === 0) return []
  if (wiping.value) {
    const cell = { x: 0, y: 0, width, height }
    const edge = Math.round(split.value * width)
    return [
      { caseId: left.value, cell, window: { ...cell, width: edge } },
      { caseId: right.value, cell, window: { ...cell, x: edge, width: width - edge } },
    ]
  }
  const shown =
    view.value === 'mask'
      ? masks.value.map((mask) => ({ caseId: maskedCase.value!.id, mask }))
      : (layout.value === 'single' ? [active.value] : cases.value.map(({ id }) => id)).map((caseId) => ({ caseId }))
  const aspect = isModel.value ? pictureSize.value.width / pictureSize.value.height : 1
  return gridCells(area.value, shown.length, aspect).map((cell, index) => ({ ...shown[index], cell, window: cell }))
})

export const activePane = computed(
  () => panes.value.find(({ caseId }) => caseId === active.value) ?? panes.value.at(-1),
)

const cellSize = computed((): Size => panes.value[0]?.cell ?? { width: 1, height: 1 })

/**
 * A sprite scene or the garden starts at 100% or more, since a shadow of a few pixels cannot be judged when scaled
 * down. A model starts whole, since its camera can move closer. With more than two panes it may be cropped a little to
 * fill them.
 */
function startingZoom(cell: Size, picture: Size): number {
  const fit = fittingZoom(cell, picture)
  // The middle of a 2D level may hold no caster.
  if (view.value === 'mask' || placedScene.value?.isLevel) return fit
  if (!isModel.value) return Math.max(1, Math.floor(fit))
  const filling = Math.max(cell.width / picture.width, cell.height / picture.height)
  return panes.value.length > 2 && filling <= fit * MAX_CROP ? filling : fit
}

export const camera = computed(() => {
  const [cell, picture] = [cellSize.value, pictureSize.value]
  return confine(choices.camera.value ?? { zoom: startingZoom(cell, picture), centre: [0.5, 0.5] }, cell, picture)
})

picks.tier.subscribe((name) => {
  const own = tieredCases.peek().find(({ tier }) => tier === name)
  if (own) choices.active.value = own.id
})

isModel.subscribe(() => (choices.camera.value = null))

export function chooseView(next: View): void {
  if ((next === 'mask') !== (view.peek() === 'mask')) choices.camera.value = null
  choices.view.value = next
}

export function zoomTo(zoom: number): void {
  zoomBy(zoom / camera.peek().zoom)
}

export function zoomToFit(): void {
  zoomTo(fittingZoom(cellSize.peek(), pictureSize.peek()))
}

export function zoomBy(factor: number, dx?: number, dy?: number): void {
  choices.camera.value = zoomed(camera.peek(), cellSize.peek(), pictureSize.peek(), factor, dx, dy)
}
