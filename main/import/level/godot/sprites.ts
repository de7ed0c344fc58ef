/** Reads a 2D scene as a sprite layout, as its camera sees it. */
import { basename } from 'node:path'
import { vec2 } from 'gl-matrix'
import { median } from 'simple-statistics'
import { oncePer } from '../../../../core/base/cache.ts'
import { hexOf } from '../../../../core/base/color.ts'
import type { Finding } from '../../../../core/base/finding.ts'
import { groupBy } from '../../../../core/base/lists.ts'
import type { Vec2 } from '../../../../core/base/vectors.ts'
import { colorIn, flagIn, numberIn } from '../../../../core/formats/levels/godot/properties.ts'
import { ExternalResource, type Variant } from '../../../../core/formats/levels/godot/variant.ts'
import { buildLayout } from '../layout-builder.ts'
import type { LevelContent, LevelRequest } from '../reader.ts'
import { CanvasReader } from './canvas/canvas.ts'
import type { Sprite } from './canvas/draw-order.ts'
import { Pictures } from './canvas/pictures.ts'
import { shift } from './canvas/space.ts'
import { cameraView, mainViewport, subViewport } from './canvas/view.ts'
import type { Loader } from './loader.ts'
import type { Placed } from './placed.ts'
import type { SceneNode } from './scene-node.ts'
import type { Textures } from './textures.ts'
import { readTree, type ImportScene } from './tree.ts'

/** Of a viewport's filters, these are nearest, without mipmaps and with them. */
const NEAREST_FILTERS = [0, 3]

/** With no camera, a view that holds less than this share of the sprites is not one that the game would show. */
const MIN_SHARE_IN_VIEW = 0.25

/** How far to move such a view, so that it is centred on the sprites. */
function recentring(sprites: Sprite[], size: Vec2): Vec2 | undefined {
  const centers = sprites.map(({ region, worldFromSprite }) =>
    vec2.transformMat2d([], [region.width / 2, region.height / 2], worldFromSprite),
  )
  const inView = centers.filter((center) => size.every((side, k) => center[k] > 0 && center[k] < side))
  if (inView.length >= MIN_SHARE_IN_VIEW * sprites.length) return undefined
  return size.map((side, k) => Math.round(side / 2 - median(centers.map((center) => center[k])))) as Vec2
}

function guess(subject: string, message: string, fix: string): Finding {
  return { code: 'view-guessed', severity: 'info', subject, message, fix: { text: fix } }
}

/** `sprites` are the scene's sprite and tile nodes. A game may be drawn into a SubViewport: the fullest is the level. */
export async function readSprites(
  all: Placed[],
  sprites: Placed[],
  { loader, textures, importScene }: { loader: Loader; textures: Textures; importScene: ImportScene },
  request: LevelRequest,
): Promise<LevelContent> {
  const [[viewport], ...others] = [...groupBy(sprites, (placed) => placed.viewport)].sort(
    (a, b) => b[1].length - a[1].length,
  )
  for (const [other] of others)
    request.notDrawn.add('unsupported', `${other?.node.name ?? 'the main viewport'} (another viewport)`)
  const [display, rendering] = [await loader.projectSettings('display'), await loader.projectSettings('rendering')]
  const { size, screen } = viewport ? subViewport(viewport.node.properties) : mainViewport(display)
  const camera = all.find(
    (placed) =>
      placed.node.type === 'Camera2D' &&
      placed.viewport === viewport &&
      flagIn(placed.node.properties, 'enabled', true),
  )
  const usual = (key: string, fallback: number): number =>
    viewport
      ? numberIn(viewport.node.properties, `canvas_item_default_texture_${key}`, fallback)
      : numberIn(rendering, `textures/canvas_textures/default_texture_${key}`, fallback)
  const sceneAt = oncePer(async (path: string) => (await loader.reporting(readTree(path, loader, importScene)))?.root)
  const sceneOf = async (value: Variant): Promise<SceneNode | undefined> => {
    const path = value instanceof ExternalResource ? await loader.locate(value) : undefined
    return path === undefined ? undefined : sceneAt(path)
  }
  const placed = await new CanvasReader({
    loader,
    pictures: new Pictures(loader, textures),
    sceneOf,
    view: cameraView(camera, size),
    nearest: NEAREST_FILTERS.includes(usual('filter', 1)),
    repeats: usual('repeat', 0) > 0,
  }).spritesOf(viewport ? viewport.node.children : [all[0].node])

  const moved = camera ? undefined : recentring(placed, size)
  const background = hexOf(colorIn(rendering, 'environment/defaults/default_clear_color', [0.3, 0.3, 0.3]), 'linear')
  const content = await buildLayout(
    placed,
    { viewFromWorld: shift(...(moved ?? [0, 0])), size, keep: 'both', background, screen },
    request,
  )
  const subject = basename(request.path)
  if (moved) {
    const message =
      'The scene has no camera and most of it lies outside the viewport, so the view is centred on its sprites.'
    content.findings.push(guess(subject, message, 'Add a Camera2D where the game would show it.'))
  }
  if (!viewport && (display.get('window/stretch/mode') ?? 'disabled') === 'disabled') {
    const message = `The project has no stretch mode, so a phone would show it unscaled. Here its ${size.join('×')} viewport fills the screen.`
    content.findings.push(guess(subject, message, 'Set Display > Window > Stretch > Mode in the project settings.'))
  }
  return content
}
