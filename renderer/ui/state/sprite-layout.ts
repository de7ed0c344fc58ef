/** The sprites that the artist has placed, and the changes that can be made to them. */
import { computed, signal } from '@preact/signals'
import { threeDigits } from '../../../core/base/units.ts'
import type { Vec2 } from '../../../core/base/vectors.ts'
import type { Sprite } from '../../../core/scene/sprite-scene.ts'
import { layoutFit } from '../../../core/scenes/sprites/layout.ts'
import { SCALES, type SpriteParams } from '../../../core/scenes/sprites/params.ts'
import { plannerAt } from './plans.ts'
import { picks } from './selection.ts'
import { changeParams, project, seconds } from './session.ts'

export type LayoutEntry = SpriteParams['layout'][string]

export const placed = computed(() => {
  const preset = project.value?.preset
  return preset?.scene === 'sprites' ? preset.params.layout : {}
})

/** Null unless sprites are placed. */
export const placedScene = computed(() => {
  const scene = Object.keys(placed.value).length > 0 ? plannerAt(project.value!, seconds.peek()).scene() : null
  return scene?.kind === 'sprites' ? scene : null
})

const pick = signal<string | null>(null)

export const chosenSprite = computed(() => placedScene.value?.sprites.find(({ id }) => id === pick.value))

export function chooseSprite(id: string | null): void {
  pick.value = id
  if (id !== null) picks.tab.value = 'Layout'
}

/** Sets the whole `layout` table, since an id may contain dots, which would split a parameter path. */
export function changeSprite(id: string, patch: Partial<Record<keyof LayoutEntry, unknown>>): void {
  changeParams({ layout: { ...placed.peek(), [id]: { ...placed.peek()[id], ...patch } } })
}

export function removeSprite(id: string): void {
  changeParams({ layout: Object.fromEntries(Object.entries(placed.peek()).filter(([other]) => other !== id)) })
}

/** The position in the layout of a point of the screen, on whole pixels. */
export function layoutPoint(pointPx: Vec2): Vec2 {
  const { zoom, shiftPx } = layoutFit(project.peek()!.preset.params as SpriteParams)
  return pointPx.map((part, axis) => Math.round((part - shiftPx[axis]) / zoom)) as Vec2
}

export function positionOf({ id, centerPx }: Sprite): Vec2 {
  return placed.peek()[id!].position ?? layoutPoint(centerPx)
}

const STEP_ASIDE_PX = 24

export function addSprite(frame: string, pointPx: Vec2): void {
  const stem = frame.replace(/^.*\//, '').replace(/\.\w+$/, '')
  let count = 1
  while (Object.hasOwn(placed.peek(), `${stem}-${count}`)) count++
  const taken = new Set(Object.values(placed.peek()).map(({ position }) => position?.join()))
  let position: number[] = layoutPoint(pointPx)
  while (taken.has(position.join())) position = position.map((part) => part + STEP_ASIDE_PX)
  const chosen = chosenSprite.peek()
  changeSprite(`${stem}-${count}`, { frame, position, scale: chosen && placed.peek()[chosen.id!].scale })
  chooseSprite(`${stem}-${count}`)
}

export function tidyScale(scale: number): number {
  return Math.min(SCALES.max, Math.max(SCALES.min, threeDigits(scale)))
}

/** Rounds an angle and wraps it to between -180 and 180 degrees. */
export function tidyDegrees(degrees: number): number {
  return 180 - ((((180 - Math.round(degrees)) % 360) + 360) % 360)
}

/** Applies a keyboard shortcut to the selected sprite, and returns whether the key was handled. */
export function spriteKey({ key, shiftKey }: KeyboardEvent): boolean {
  const sprite = chosenSprite.peek()
  if (!sprite) return false
  const [id, [x, y], step] = [sprite.id!, positionOf(sprite), shiftKey ? 10 : 1]
  const { scale, rotation, layer, flip, casts } = placed.peek()[id]
  const patches: Partial<Record<string, Partial<LayoutEntry>>> = {
    arrowleft: { position: [x - step, y] },
    arrowright: { position: [x + step, y] },
    arrowup: { position: [x, y - step] },
    arrowdown: { position: [x, y + step] },
    s: { scale: tidyScale(scale * 1.1 ** (shiftKey ? -1 : 1)) },
    r: { rotation: tidyDegrees(rotation + (shiftKey ? -15 : 15)) },
    pageup: { layer: layer + 1 },
    pagedown: { layer: layer - 1 },
    f: { flip: !flip },
    c: { casts: !casts },
  }
  const patch = patches[key.toLowerCase()]
  if (patch) changeSprite(id, patch)
  else if (key === 'Delete' || key === 'Backspace') removeSprite(id)
  else if (key === 'Escape') chooseSprite(null)
  else return false
  return true
}
