/** Walks a 2D scene, handing transforms, colours and z indices down as Godot does, and gathers its sprites. */
import { vec2, type ReadonlyMat2d } from 'gl-matrix'
import { serialOf } from '../../../../../core/base/cache.ts'
import { countChecker } from '../../../../../core/base/limits.ts'
import { baseName } from '../../../../../core/base/names.ts'
import type { Vec2 } from '../../../../../core/base/vectors.ts'
import { flagIn, numberIn, numbersIn, type Properties } from '../../../../../core/formats/levels/godot/properties.ts'
import { ExternalResource, type Variant } from '../../../../../core/formats/levels/godot/variant.ts'
import type { NotDrawnKind } from '../../not-drawn.ts'
import type { Loader } from '../loader.ts'
import type { SceneNode } from '../scene-node.ts'
import { checkSceneCount } from '../tree.ts'
import { inDrawOrder, type CanvasItem, type Sprite } from './draw-order.ts'
import { parallax2D, parallaxLayer, type Scrolled } from './parallax.ts'
import type { Pictures, Quad } from './pictures.ts'
import { nodeQuads, QUAD_TYPES } from './quads.ts'
import {
  frameOf,
  IDENTITY,
  isCanvasItem,
  isCanvasLayer,
  isControl,
  product,
  shift,
  turnedAndScaled,
  vectorIn,
} from './space.ts'
import { cellCount, cellsOf, layersOf } from './tile-map.ts'
import { mayShow, type View } from './view.ts'

interface CanvasSources {
  loader: Loader
  pictures: Pictures
  /** The root of a scene that a tile stands for. */
  sceneOf(value: Variant): Promise<SceneNode | undefined>
  view: View
  /** The viewport's own texture filter and repeat. */
  nearest: boolean
  repeats: boolean
}

interface Canvas {
  /** Its CanvasLayer's, or none for the viewport's own canvas. */
  properties: Properties
  layer: number
  viewFromCanvas: ReadonlyMat2d
  roots: CanvasItem[]
  /** From a CanvasModulate. */
  tint: number[]
}

/** What an item hands down to its children. */
interface Inherited {
  viewFromItem: ReadonlyMat2d
  size: Vec2
  tint: number[]
  z: number
  nearest: boolean
  repeats: boolean
  /** In a parallax layer, how far each of its copies lies from it in the view. */
  copies?: vec2[]
  /** Where the children go. */
  siblings: CanvasItem[]
}

/** docs/reference/godot-levels.md states the same figures. */
const checkCount = countChecker('the scene', { tiles: 2_000_000, '2D nodes and tiles to place': 500_000 })

const WHITE = [1, 1, 1, 1]
const PARALLAX_LAYER = -100
const REPEAT_DISABLED = 1
/** Godot skips an item that is fainter than this, and all under it. */
const MIN_ALPHA = 0.007
const NOT_DRAWN_TYPES: [RegExp, NotDrawnKind][] = [
  [/^([CG]PUParticles2D|Line2D)$/, 'particles'],
  [/^(Polygon2D|(Multi)?MeshInstance2D|\w+Light2D|SpineSprite)$/, 'unsupported'],
  [/^TouchScreenButton$/, 'interface'],
]

function tinted(a: number[], b: number[] = WHITE): number[] {
  return b === WHITE ? a : a.map((value, k) => value * b[k])
}

export class CanvasReader {
  private readonly canvases: Canvas[] = []
  private items = 0
  private tiles = 0

  constructor(private readonly sources: CanvasSources) {}

  /** In drawing order, and in the view's space. */
  async spritesOf(roots: SceneNode[]): Promise<Sprite[]> {
    const main = this.addCanvas(new Map(), 0, this.sources.view.viewFromWorld)
    for (const root of roots) await this.visit(root, main, undefined, 1)
    return this.canvases
      .sort((a, b) => a.layer - b.layer)
      .flatMap(({ roots: items, tint }) =>
        inDrawOrder(items).map((sprite) => Object.assign(sprite, { tint: tinted(sprite.tint, tint) })),
      )
  }

  private count(items: number): void {
    checkCount('2D nodes and tiles to place', (this.items += items), 'at least')
  }

  private addCanvas(properties: Properties, layer: number, viewFromCanvas: ReadonlyMat2d): Canvas {
    this.canvases.push({ properties, layer, viewFromCanvas, roots: [], tint: WHITE })
    return this.canvases.at(-1)!
  }

  private layerOf({ type, properties }: SceneNode): Canvas {
    const own = turnedAndScaled(properties, vectorIn(properties, 'offset'))
    const camera = flagIn(properties, 'follow_viewport_enabled') ? this.sources.view.viewFromWorld : IDENTITY
    const layer = numberIn(properties, 'layer', type === 'ParallaxBackground' ? PARALLAX_LAYER : 1)
    return this.addCanvas(properties, layer, product(camera, own))
  }

  /** `parent` is null under a hidden node, where only a new canvas or a plain node shows anything again. */
  private async visit(
    node: SceneNode,
    canvas: Canvas,
    parent: Inherited | undefined | null,
    depth: number,
  ): Promise<void> {
    checkSceneCount('levels of nodes', depth, 'at least')
    this.count(1)
    if (node.type === 'SubViewport' || /^(Window|Popup\w*|\w+Dialog)$/.test(node.type)) return
    const isShown = flagIn(node.properties, 'visible', true)
    const ownCanvas = isCanvasLayer(node) ? this.layerOf(node) : canvas
    let handed: Inherited | undefined | null = isShown || !isCanvasLayer(node) ? undefined : null
    if (isCanvasItem(node)) handed = isShown && parent !== null ? await this.addItem(node, canvas, parent, depth) : null
    for (const child of node.children) await this.visit(child, ownCanvas, handed, depth + 1)
  }

  private async addItem(
    node: SceneNode,
    canvas: Canvas,
    parent: Inherited | undefined,
    depth: number,
  ): Promise<Inherited | null> {
    const { name, type, properties } = node
    const { loader, pictures } = this.sources
    const { notDrawn } = loader.request
    // Over the game, a control is part of its interface. A container lays its children out only when the game runs.
    if (isControl(node) && (canvas.layer > 0 || !/^(Control|ColorRect|TextureRect)$/.test(type))) {
      notDrawn.add('interface', name)
      return null
    }
    const from = parent && !flagIn(properties, 'top_level') ? parent : this.startOf(canvas)
    const { parentFromItem, size, copies } = { ...frameOf(node, from.size), ...this.scrolled(node, canvas) }
    const viewFromItem = product(from.viewFromItem, parentFromItem)
    const [filter, repeat] = ['texture_filter', 'texture_repeat'].map((key) => numberIn(properties, key, 0))
    const own: Inherited = {
      viewFromItem,
      size,
      tint: tinted(from.tint, numbersIn(properties, 'modulate', WHITE)),
      z: numberIn(properties, 'z_index', 0) + (flagIn(properties, 'z_as_relative', true) ? from.z : 0),
      nearest: filter === 0 ? from.nearest : filter % 2 === 1,
      repeats: repeat === 0 ? from.repeats : repeat !== REPEAT_DISABLED,
      copies: copies?.map((copy) => vec2.transformMat2([], copy, viewFromItem)) ?? from.copies,
      siblings: [],
    }
    if (own.tint[3] < MIN_ALPHA) return null
    const drawing = { ...own, tint: tinted(own.tint, numbersIn(properties, 'self_modulate', WHITE)) }
    const quads = QUAD_TYPES.has(type) ? await nodeQuads(node, own, pictures, loader.load) : []
    from.siblings.push({
      sprites: this.placed(name, quads, drawing, viewFromItem, isControl(node)),
      children: own.siblings,
      z: own.z,
      sortPoint: [viewFromItem[4], viewFromItem[5]],
      isBehindParent: flagIn(properties, 'show_behind_parent'),
      viewFromSorted: flagIn(properties, 'y_sort_enabled') ? viewFromItem : undefined,
    })
    const kind = NOT_DRAWN_TYPES.find(([pattern]) => pattern.test(type))?.[1]
    if (kind) notDrawn.add(kind, kind === 'unsupported' ? `${name} (${type})` : name)
    else await this.reportMaterial(properties.get('material'), name)
    if (type === 'CanvasModulate') canvas.tint = numbersIn(properties, 'color', WHITE)
    if (type === 'TileMapLayer') await this.addCells(node, canvas, own, drawing, depth)
    if (type === 'TileMap') {
      const layers = layersOf(node)
      if (!layers) notDrawn.add('unsupported', `${name} (tiles in Godot 3's format; save the scene again)`)
      for (const layer of layers ?? []) await this.visit(layer, canvas, own, depth + 1)
    }
    return own
  }

  private startOf({ viewFromCanvas, roots }: Canvas): Inherited {
    const { view, nearest, repeats } = this.sources
    return { viewFromItem: viewFromCanvas, size: view.size, tint: WHITE, z: 0, nearest, repeats, siblings: roots }
  }

  private scrolled({ type, properties }: SceneNode, canvas: Canvas): Partial<Scrolled> {
    if (type === 'Parallax2D') return parallax2D(properties, this.sources.view)
    return type === 'ParallaxLayer' ? parallaxLayer(properties, canvas.properties, this.sources.view) : {}
  }

  private async addCells(
    node: SceneNode,
    canvas: Canvas,
    own: Inherited,
    drawing: Inherited,
    depth: number,
  ): Promise<void> {
    const { name, properties } = node
    const { loader, pictures, view } = this.sources
    checkCount('tiles', (this.tiles += cellCount(properties)), 'at least')
    const cells = await cellsOf(
      properties,
      pictures,
      loader.load,
      ({ position, tile }) => own.copies !== undefined || mayShow(view, own.viewFromItem, position, tile.radius),
    )
    this.count(cells.length)
    const sortOffset = numberIn(properties, 'y_sort_origin', 0)
    for (const { position, tile } of cells) {
      const viewFromCell = product(own.viewFromItem, shift(...position))
      const sortPoint = vec2.transformMat2d([], [0, tile.sortOffset + sortOffset], viewFromCell) as Vec2
      const sprites = this.placed(name, tile.quads, drawing, viewFromCell, true)
      own.siblings.push({ sprites, children: [], z: own.z + tile.z, sortPoint })
    }
    for (const { position, tile } of cells) {
      const scene = tile.scene && (await this.sources.sceneOf(tile.scene))
      if (!scene) continue
      const viewFromItem = product(own.viewFromItem, shift(...position))
      await this.visit(scene, canvas, { ...own, viewFromItem }, depth + 1)
    }
    for (const material of new Set(cells.map(({ tile }) => tile.material))) await this.reportMaterial(material, name)
  }

  private placed(
    name: string,
    quads: Quad[],
    own: Inherited,
    viewFromItem: ReadonlyMat2d,
    isScenery: boolean,
  ): Sprite[] {
    const copies = own.copies ?? [[0, 0]]
    this.count(quads.length * (copies.length - 1))
    return copies.flatMap((copy) =>
      quads.map(({ image, region, repeats, itemFromRegion, tint }) => ({
        name,
        image,
        region,
        repeats,
        pivot: [0, 0],
        worldFromSprite: product(shift(copy[0], copy[1]), viewFromItem, itemFromRegion),
        tint: tinted(own.tint, tint),
        nearest: own.nearest,
        isScenery: isScenery || own.copies !== undefined,
      })),
    )
  }

  /** Every sprite is drawn with plain alpha blending. */
  private async reportMaterial(value: Variant | undefined, user: string): Promise<void> {
    const { load, request } = this.sources.loader
    const material = await load(value)
    if (!material) return
    const stated = material.properties.get('shader')
    const custom = stated ? await load(stated) : flagIn(material.properties, 'blend_mode') && material
    const name = stated instanceof ExternalResource ? baseName(stated.path) : `the material of ${user}`
    if (custom) request.notDrawn.addOnce('shader', name, String(serialOf(custom)))
  }
}
