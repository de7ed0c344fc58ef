/** Reads a 2D scene: its sprite renderers and tile maps, in drawing order, as its main camera sees them. */
import { basename, join } from 'node:path'
import { mat4, vec3, type ReadonlyMat4 } from 'gl-matrix'
import type { Finding } from '../../../../core/base/finding.ts'
import { groupBy } from '../../../../core/base/lists.ts'
import type { Vec2, Vec3 } from '../../../../core/base/vectors.ts'
import { readPlayerSettings, type PlayerSettings } from '../../../../core/engines/unity/read-player.ts'
import { buildLayout } from '../layout-builder.ts'
import type { PlacedSprite } from '../placed-sprite.ts'
import type { LevelContent } from '../reader.ts'
import { product } from '../../model/matrices.ts'
import { backgroundOf, modelCamera, type SceneCamera } from './cameras.ts'
import { countLeftOut } from './left-out.ts'
import { isBuiltIn, oncePerAsset, type ProjectFiles } from './project-files.ts'
import type { SceneObject } from './scene-object.ts'
import { SpriteAssets } from './sprite-assets.ts'
import { byKey, sortKeys, type SortKey } from './sprite-order.ts'
import { rendererParts, tileParts, type SpritePart } from './sprite-parts.ts'
import { enabledComponent, type GameObject, type UnityTree } from './tree.ts'

/** A new 2D scene's camera, which stands in where a scene has none. */
const USUAL_CAMERA: ReturnType<typeof modelCamera>['projection'] = { kind: 'orthographic', halfHeight: 5 }
const USUAL_BACKGROUND = '#314d79'
const RENDERERS = ['SpriteRenderer', 'TilemapRenderer']
const UNSUPPORTED = ['MeshRenderer', 'SkinnedMeshRenderer', 'SpriteShapeRenderer', 'Canvas']
/** The GUIDs of URP's materials for sprites. */
const [URP_LIT, URP_UNLIT] = ['a97c105638bdf8b4a8650670310a4cd3', '9dfc825aed78fcd4ba02077103263b40']
/** `SpriteMaskInteraction`, `TilemapRenderer.Mode` and `SpriteSortPoint`. */
const [INSIDE_MASK, INDIVIDUAL, AT_PIVOT] = [1, 1, 1]

/** A scene is 2D if it has sprites and no meshes, or more sprites than meshes before an orthographic camera along z. */
export function isFlat({ objects }: UnityTree, camera: SceneCamera | undefined): boolean {
  const count = (...types: string[]): number =>
    objects.filter((object) => types.some((type) => enabledComponent(object, type))).length
  const [sprites, maps, meshes] = [count('SpriteRenderer'), count('TilemapRenderer'), count(...UNSUPPORTED.slice(0, 2))]
  if (sprites + maps === 0 || meshes === 0) return sprites + maps > 0
  const [x, y, z] = [8, 9, 10].map((at) => camera?.object.worldFromObject[at] ?? 0)
  const isHeadOn = camera?.camera.flag('orthographic', false) === true && Math.hypot(x, y) < 0.01 * Math.abs(z)
  return isHeadOn && (maps > 0 || sprites >= meshes)
}

function pointOf(matrix: ReadonlyMat4, x = 0, y = 0): Vec3 {
  return vec3.transformMat4([0, 0, 0], [x, y, 0], matrix) as Vec3
}

/** A camera ignores its object's scale. Without one, the view is of the sprite in the middle. */
function worldFromCameraOf(camera: SceneCamera | undefined, renderers: GameObject[]): mat4 {
  if (camera) {
    const { worldFromObject } = camera.object
    return mat4.fromRotationTranslation([], mat4.getRotation([], worldFromObject), pointOf(worldFromObject))
  }
  const points = renderers.map(({ worldFromObject }) => pointOf(worldFromObject)).sort((a, b) => a[0] - b[0])
  const [x, y] = points[points.length >> 1]
  return mat4.fromTranslation([], [x, y, -10])
}

/** The parts that a renderer draws, in lists that are each sorted as one. */
async function partsOf(object: GameObject, renderer: SceneObject, assets: SpriteAssets): Promise<SpritePart[][]> {
  if (renderer.type === 'SpriteRenderer') return [await rendererParts(renderer, assets)]
  const map = enabledComponent(object, 'Tilemap')
  if (!map) return []
  let grid: SceneObject | undefined
  for (let above: GameObject | undefined = object; above && !grid; above = above.parent)
    grid = enabledComponent(above, 'Grid')
  const tiles = await tileParts(map, grid, renderer.number('m_SortOrder', 0), assets)
  if (renderer.number('m_Mode', 0) === INDIVIDUAL) return tiles.map((tile) => [tile])
  // In chunks, all the tiles of one texture are drawn together.
  return [[...groupBy(tiles, ({ asset }) => asset.image).values()].flat()]
}

function sortPointOf({ worldFromObject }: GameObject, renderer: SceneObject, parts: SpritePart[]): Vec3 {
  const [first, last] = [parts[0], parts.at(-1)!]
  const worldFromSprite = product(worldFromObject, first.objectFromSprite)
  if (renderer.type === 'TilemapRenderer') return pointOf(parts.length > 1 ? worldFromObject : worldFromSprite)
  if (renderer.number('m_SpriteSortPoint', 0) === AT_PIVOT) return pointOf(worldFromObject)
  const [x, y] = [0, 1].map((axis) => (first.place[axis] + last.place[axis] + last.place[axis + 2]) / 2)
  return pointOf(worldFromSprite, x, y)
}

/** Counts a material that does more than tint a texture. */
function materialCounter({ request: { notDrawn }, guids }: ProjectFiles): (renderer: SceneObject) => void {
  const count = oncePerAsset((material) => {
    const { guid, referrer } = material
    if (isBuiltIn(material) || guid === URP_UNLIT) return
    const path =
      guid === URP_LIT ? 'Sprite-Lit-Default, without its 2D lights' : guid && guids.find(guid, ['mat'], referrer)
    notDrawn.addOnce('shader', path ? basename(path) : `a material of ${basename(referrer)}`)
  })
  return (renderer) => {
    const material = renderer.asset('m_Materials.Array.data[0]')
    if (material) count(material)
  }
}

function countOthers({ objects }: UnityTree, { request: { notDrawn } }: ProjectFiles): void {
  const rest = objects.map((object) => {
    if (UNSUPPORTED.some((type) => enabledComponent(object, type))) notDrawn.add('unsupported', object.name)
    return {
      ...object,
      components: object.components.filter(({ type }) => ![...RENDERERS, ...UNSUPPORTED].includes(type)),
    }
  })
  countLeftOut(rest, notDrawn)
}

async function isPortrait({ request: { root } }: ProjectFiles, { imports }: SpriteAssets): Promise<boolean> {
  const name = 'ProjectSettings.asset'
  const read = (text: string): PlayerSettings => readPlayerSettings({ name, text })
  const player = root === undefined ? undefined : await imports.parse(join(root, 'ProjectSettings', name), read)
  return player?.orientation.value === 'portrait'
}

export async function readSprites(
  project: ProjectFiles,
  tree: UnityTree,
  camera: SceneCamera | undefined,
): Promise<LevelContent> {
  const { request } = project
  const rendererOf = (object: GameObject): SceneObject | undefined =>
    enabledComponent(object, RENDERERS[0]) ?? enabledComponent(object, RENDERERS[1])
  const objects = tree.objects.filter(rendererOf)
  const { projection, flags } = camera ? modelCamera(camera) : { projection: USUAL_CAMERA, flags: undefined }
  const worldFromCamera = worldFromCameraOf(camera, objects)
  const cameraFromWorld = mat4.invert([], worldFromCamera) ?? mat4.create()
  const [assets, countMaterial] = [new SpriteAssets(project), materialCounter(project)]
  const keyOf = await sortKeys(project, worldFromCamera)

  /** In a view that is 2 units high, from its middle. A perspective camera is exact for a sprite that faces it. */
  const placed = ({ name, worldFromObject }: GameObject, part: SpritePart): PlacedSprite[] => {
    const { asset, region, place, tint, isScenery } = part
    const matrix = product(cameraFromWorld, worldFromObject, part.objectFromSprite)
    const [x, y, depth] = pointOf(matrix, place[0], place[1] + place[3])
    if (flags && !(depth >= flags.near! && depth <= flags.far!)) return []
    const zoom =
      1 /
      (projection.kind === 'orthographic' ? projection.halfHeight : depth * Math.tan(projection.verticalRadians / 2))
    const [across, down] = [(zoom * place[2]) / region.width, (zoom * place[3]) / region.height]
    const worldFromSprite = [
      matrix[0] * across,
      -matrix[1] * across,
      -matrix[4] * down,
      matrix[5] * down,
      x * zoom,
      -y * zoom,
    ]
    return [
      { name, image: asset.image, frameName: asset.frameName, region, pivot: [0, 0], worldFromSprite, tint, isScenery },
    ]
  }

  const drawn: { key: SortKey; sprites: PlacedSprite[] }[] = []
  for (const [index, object] of objects.entries()) {
    if (index % 256 === 0)
      request.onProgress({ stage: 'Reading sprites', fraction: 0.3 + (0.5 * index) / objects.length })
    const renderer = rendererOf(object)!
    if (((flags?.layers ?? -1) & (1 << object.record.number('m_Layer', 0))) === 0) continue
    if (renderer.number('m_MaskInteraction', 0) === INSIDE_MASK) {
      request.notDrawn.add('unsupported', `${object.name}, inside a sprite mask`)
      continue
    }
    countMaterial(renderer)
    for (const parts of await partsOf(object, renderer, assets)) {
      if (parts.length === 0) continue
      const batch = renderer.type === 'SpriteRenderer' ? parts[0].asset.image : renderer
      const key = keyOf(object, renderer, sortPointOf(object, renderer, parts), batch)
      drawn.push({ key, sprites: parts.flatMap((part) => placed(object, part)) })
    }
  }
  countOthers(tree, project)

  const size: Vec2 = [(await isPortrait(project, assets)) ? 9 / 8 : 32 / 9, 2]
  const background = (camera && backgroundOf(tree, camera)) ?? USUAL_BACKGROUND
  const view = { viewFromWorld: [1, 0, 0, 1, size[0] / 2, 1], size, keep: 'height', background } as const
  const sprites = drawn.sort((a, b) => byKey(a.key, b.key)).flatMap((each) => each.sprites)
  const content = await buildLayout(sprites, view, request, assets.imports)
  const noCamera: Finding = {
    code: 'camera-guessed',
    severity: 'warning',
    subject: basename(request.path),
    message: 'The scene has no camera, so the view is 10 units high, around the sprite in its middle.',
  }
  return { ...content, findings: [...(camera ? [] : [noCamera]), ...content.findings] }
}
