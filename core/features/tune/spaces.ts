/** The settings that the tuner may change. None of them is a shadow's offset, softness, colour or opacity, or a light. */
import { usesSetting } from '../../engines/used.ts'
import { lightsOn, mainLight } from '../../forward/rules.ts'
import { distanceFrom, visibleObjects } from '../../forward/visibility.ts'
import { isGodot, type Engine, type Quality } from '../../params/quality.ts'
import type { ViewParams } from '../../params/view.ts'
import type { SceneName } from '../../preset/scene-kinds.ts'
import type { MeshScene, SceneObject } from '../../scene/mesh-scene.ts'
import type { SpriteScene } from '../../scene/sprite-scene.ts'
import type { ModelParams, ObjectParams } from '../../scenes/level/params.ts'
import { castersAmong } from '../../techniques/shared/mesh/layer.ts'
import { moversOf, type Need } from '../../techniques/shared/needs.ts'
import { blurLevel } from '../../techniques/shared/sprite/blur.ts'
import type { Patch, Space } from './choice.ts'

/** The filters that each engine offers on a phone. Unreal's is set elsewhere than in its shadow settings. */
const TAPS: Record<Engine, Quality['taps'][]> = {
  'unity-urp': [1, 4, 9, 16],
  'unity-builtin': [1, 9],
  godot3: [1, 5, 13],
  godot4: [1, 4, 8, 16, 32],
  unreal: [],
  threejs: [1, 9],
}
const SIDES = [256, 512, 1024, 2048, 4096]
/** Of the way from the nearest caster in view to the farthest. */
const DISTANCE_SHARES = [1.2, 0.8, 0.55, 0.35]
/** Of the casters, largest first: those that keep a real-time shadow where the rest get blobs. */
const LARGE_SHARES = [0.5, 0.25]

const GRADED = ['quality.taps', 'quality.cascades', 'quality.pixelLights', 'quality.localMapSize', 'mixed.maskSize']
/** Together they set the size of a texel. */
const PAIRED: Space['paired'] = ['quality.cascades', 'quality.distance']

function ladder(path: string, values: unknown[]): Patch[] {
  return values.map((value) => ({ [path]: value }))
}

function axis(path: string, own: unknown, others: unknown[] = []): Patch[] {
  return ladder(path, [...new Set([own, ...others])])
}

function formatsOf({ texture: { format } }: ViewParams): Patch[] {
  return axis('texture.format', format, format === 'rgba8' ? ['astc4x4', 'etc2', 'astc6x6'] : [])
}

export function spriteSpaces(scene: SpriteScene): Space[] {
  const isSoft = scene.shadow.radiusPx > 0
  const formats = formatsOf(scene.view)
  const filter = axis('atlas.filter', scene.filter, ['trilinear', 'bilinear'])
  const auto = blurLevel({ ...scene, filter: 'trilinear' })
  const quarter = Math.round(auto * 4) / 4
  // A whole level is one lookup where a fraction blends two.
  const levels = [Math.floor(auto), Math.ceil(auto), quarter - 0.25, quarter + 0.25]
  const mipSpace = (technique: string, ...axes: Patch[][]): Space => ({
    technique,
    axes: [
      axis(`${technique}.mipLevel`, null, isSoft ? levels.filter((level) => level >= 0 && level <= 8) : []),
      filter,
      ...axes,
    ],
    ladder: [{}],
    formats,
  })
  return [
    { technique: 'pre-baked', axes: [filter], ladder: [{}], formats },
    mipSpace('one-pass'),
    mipSpace('one-pass-tight', ladder('one-pass-tight.core', ['off', 'on'])),
    mipSpace('one-pass-article'),
    {
      technique: 'two-draw',
      axes: [ladder('two-draw.order', ['interleaved', 'shadows-first']), filter],
      ladder: ladder('two-draw.samples', isSoft ? [1, 4, 9, 16, 25, 49, 81] : [1]),
      formats,
    },
    {
      technique: 'multi-pass',
      axes: [filter],
      ladder: ladder('multi-pass.passes', isSoft ? [1, 2, 4, 8, 16, 32] : [1]),
      formats,
    },
  ]
}

/** Only counts that change which shadows fall on what. Any other would be cheaper light, and not a cheaper shadow. */
function pixelLightAxis(scene: MeshScene): Patch[] {
  const { quality } = scene
  const [objects, main] = [visibleObjects(scene), mainLight(scene)]
  const shadowsUnder = (pixelLights: number): number =>
    objects
      .flatMap((object) => lightsOn({ ...scene, quality: { ...quality, pixelLights } }, object, main).pixel)
      .filter(({ castsShadow }) => castsShadow).length
  const away = (count: number): number => Math.abs(count - quality.pixelLights)
  const counts = new Map<number, number>()
  for (const count of [quality.pixelLights, 1, 2, 3, 4, 6, 8].sort((a, b) => away(a) - away(b))) {
    const shadows = shadowsUnder(count)
    if (!counts.has(shadows)) counts.set(shadows, count)
  }
  return ladder('quality.pixelLights', [...counts.values()])
}

function distancesOf(scene: MeshScene): number[] {
  let [near, far] = [Infinity, 0]
  for (const { bounds } of castersAmong(visibleObjects(scene))) {
    const metres = distanceFrom(scene.camera, bounds.center)
    near = Math.min(near, Math.max(0, metres - bounds.radius))
    far = Math.max(far, metres + bounds.radius)
  }
  if (far === 0) return []
  return DISTANCE_SHARES.map((share) => Math.min(100_000, Number((near + share * (far - near)).toPrecision(2))))
}

/** A map is already redrawn for the movers that are named, but the scene knows nothing of the other needs. */
function redrawn(scene: MeshScene, needs: Need[]): Patch {
  const moves = needs.includes('light-moves') || (needs.includes('objects-move') && moversOf(scene).length === 0)
  return moves && scene.quality.cacheMaps ? { 'quality.cacheMaps': false } : {}
}

function mapSettings(scene: MeshScene, needs: Need[], pixelLights: Patch[]): Pick<Space, 'axes' | 'ladder'> {
  const { quality, lights } = scene
  const { engine } = quality
  const casts = (isSun: boolean): boolean =>
    lights.some(({ kind, castsShadow }) => castsShadow && (kind === 'directional') === isSun)
  const lampSides = isGodot(engine) ? SIDES.slice(1) : [128, 256, 512, 1024]
  const hasLamps = casts(false) && usesSetting(quality, 'localMapSize')
  const cascades = isGodot(engine) || engine === 'unity-builtin' ? [1, 2, 4] : [1, 2, 3, 4]
  const bySide = casts(true) || !hasLamps ? ladder('quality.mapSize', SIDES) : ladder('quality.localMapSize', lampSides)
  const byLevel = ladder('quality.resolution', ['low', 'medium', 'high', 'very-high'])
  return {
    axes: [
      [{ 'quality.shadows': true, ...redrawn(scene, needs) }],
      axis('quality.taps', quality.taps, TAPS[engine]),
      pixelLights,
      axis('quality.distance', quality.distance, distancesOf(scene)),
      ...(casts(true) ? [axis('quality.cascades', quality.cascades, cascades)] : []),
      ...(casts(true) && hasLamps ? [axis('quality.localMapSize', quality.localMapSize, lampSides)] : []),
    ],
    ladder: usesSetting(quality, 'resolution') ? byLevel : bySide,
  }
}

type Mix = (object: SceneObject) => ObjectParams['technique']

/** Best-looking first. What moves gets each live technique over baked scenery. Where nothing can be baked, the small get blobs. */
function mixesOf(scene: MeshScene, needs: Need[]): Mix[] {
  const movers = new Set(moversOf(scene))
  if (movers.size > 0 && !needs.includes('light-moves')) {
    const moving =
      (technique: ObjectParams['technique']): Mix =>
      (object) =>
        movers.has(object) ? technique : object.technique
    return [moving('real-time'), ({ technique }) => technique, moving('planar'), moving('blob')]
  }
  if (!needs.includes('light-moves') && !needs.includes('objects-move')) return []
  const ranked = [...castersAmong(scene.objects)].sort((a, b) => b.bounds.radius - a.bounds.radius)
  const ids = [...new Set(ranked.map(({ id }) => id))]
  return LARGE_SHARES.filter((share) => share * ids.length >= 1).map((share): Mix => {
    const large = new Set(ids.slice(0, Math.floor(share * ids.length)))
    return ({ id, technique }) => (technique === 'none' ? technique : large.has(id) ? 'real-time' : 'blob')
  })
}

/** The whole `objects` table, since an id may hold a dot. A new mix names each object, and no pattern, with a technique. */
function tableFor({ view, objects }: MeshScene, mix: Mix): ModelParams['objects'] {
  const own = (view as ModelParams).objects
  const named = new Set([...objects.filter(({ technique }) => technique), ...castersAmong(objects)])
  if ([...named].every((object) => mix(object) === object.technique)) return own
  const table = new Map(Object.entries(own).map(([id, settings]) => [id, { ...settings }]))
  for (const settings of table.values()) delete settings.technique
  for (const object of named) {
    const technique = mix(object)
    if (technique) table.set(object.id, { ...table.get(object.id), technique })
  }
  return Object.fromEntries([...table].filter(([, settings]) => Object.keys(settings).length > 0))
}

function mixedSpaces(scene: MeshScene, needs: Need[], maps: Pick<Space, 'axes' | 'ladder'>, lit: Patch[]): Space[] {
  const casters = castersAmong(scene.objects)
  const spaces = new Map<string, Space>()
  for (const mix of mixesOf(scene, needs)) {
    const objects = [{ objects: tableFor(scene, mix) }]
    const used = new Set(casters.map((object) => mix(object) ?? 'baked'))
    const masks = used.has('baked') ? [axis('mixed.maskSize', 1024, SIDES)] : []
    const settings = used.has('real-time')
      ? { axes: [objects, ...masks, ...maps.axes], ladder: maps.ladder }
      : { axes: [objects, lit], ladder: used.has('baked') ? ladder('mixed.maskSize', SIDES) : [{}] }
    const formats = formatsOf(scene.view).slice(0, used.has('baked') ? undefined : 1)
    spaces.set(JSON.stringify(objects), { technique: 'mixed', ...settings, formats })
  }
  return [...spaces.values()]
}

export function meshSpaces(name: SceneName, scene: MeshScene, needs: Need[]): Space[] {
  const lit = pixelLightAxis(scene)
  const maps = mapSettings(scene, needs, lit)
  const formats = formatsOf(scene.view)
  // These read no texture of their own, so compressing the art would do nothing for them.
  const ownFormat = formats.slice(0, 1)
  const plain = (technique: string): Space => ({ technique, axes: [[lit[0]]], ladder: [{}], formats: ownFormat })
  return [
    { technique: 'baked', axes: [lit], ladder: name === 'model' ? ladder('baked.size', SIDES) : [{}], formats },
    plain('blob'),
    plain('planar'),
    { technique: 'real-time', ...maps, formats: ownFormat },
    ...(name === 'model' ? mixedSpaces(scene, needs, maps, lit) : []),
  ].map((space) => ({ ...space, graded: GRADED, paired: PAIRED, lastResort: 'quality.pixelLights' }))
}
