/** What the viewer shows. Choices that the open scene cannot honour fall back, and return when it can. */
import { computed, signal } from '@preact/signals'
import type { Target } from '../../../core/render/pass.ts'
import type { Size } from '../../../core/scene/image.ts'
import { planOf } from '../state/plans.ts'
import { project, seconds } from '../state/session.ts'
import { confine, fittingZoom, gridCells, type Box, type Camera } from './geometry.ts'

export type View = 'picture' | 'overdraw' | 'difference' | 'mask'

export interface Pane {
  technique: string
  /** The area that the camera is centred in. The halves of a wipe share one. */
  cell: Box
  /** The part of the cell that is this technique's. */
  window: Box
  /** Shown in place of the technique's frame. */
  mask?: Target
}

const MASKED = 'baked'

export const area = signal({ width: 0, height: 0, dots: { width: 0, height: 0 } })
export const layout = signal<'grid' | 'wipe'>('grid')
/** Where the wipe's edge stands, as a share of the width. */
export const split = signal(0.5)
/** Null until the artist chooses. */
export const playChoice = signal<boolean | null>(null)

export const choices = {
  view: signal<View>('picture'),
  reference: signal(''),
  left: signal(''),
  right: signal(''),
  camera: signal<Camera | null>(null),
}

export const techniques = computed(() => project.value?.preset.techniques ?? [])

/** The textures in whose alpha the garden's shadows are baked, one for each kind of tile. */
export const masks = computed((): Target[] => {
  if (!techniques.value.includes(MASKED)) return []
  const bakes = planOf(project.value!, seconds.peek(), MASKED).filter((pass) => pass.once)
  return [...new Map(bakes.map(({ target }) => [target.key, target])).values()]
})

export const view = computed(() =>
  choices.view.value === 'mask' && masks.value.length === 0 ? 'picture' : choices.view.value,
)

function chosen(choice: string, fallback: string): string {
  return techniques.value.includes(choice) ? choice : fallback
}

export const reference = computed(() => chosen(choices.reference.value, techniques.value[0]))
export const left = computed(() => chosen(choices.left.value, techniques.value[techniques.value.length > 2 ? 1 : 0]))
export const right = computed(() => chosen(choices.right.value, techniques.value.at(-1)!))
export const wiping = computed(() => layout.value === 'wipe' && view.value !== 'mask')

export const panes = computed((): Pane[] => {
  const { width, height } = area.value
  if (techniques.value.length === 0 || width === 0 || height === 0) return []
  if (wiping.value) {
    const cell = { x: 0, y: 0, width, height }
    const edge = Math.round(split.value * width)
    return [
      { technique: left.value, cell, window: { ...cell, width: edge } },
      { technique: right.value, cell, window: { ...cell, x: edge, width: width - edge } },
    ]
  }
  const shown =
    view.value === 'mask'
      ? masks.value.map((mask) => ({ technique: MASKED, mask }))
      : techniques.value.map((technique) => ({ technique }))
  return gridCells(area.value, shown.length).map((cell, index) => ({ ...shown[index], cell, window: cell }))
})

export const pictureSize = computed((): Size => {
  if (view.value === 'mask') return masks.value[0]
  const [width, height] = project.value?.preset.params.screen ?? [1, 1]
  return { width, height }
})

export const cellSize = computed((): Size => panes.value[0]?.cell ?? { width: 1, height: 1 })

/** A frame starts at no less than 100%, since a shadow of a few pixels cannot be judged in a shrunken picture. */
export const camera = computed(() => {
  const fit = fittingZoom(cellSize.value, pictureSize.value)
  const start: Camera = { zoom: view.value === 'mask' ? fit : Math.max(1, Math.floor(fit)), centre: [0.5, 0.5] }
  return confine(choices.camera.value ?? start, cellSize.value, pictureSize.value)
})

export function chooseView(next: View): void {
  if ((next === 'mask') !== (view.peek() === 'mask')) choices.camera.value = null
  choices.view.value = next
}
