/** An FBX light shines down its model's -y, and a camera looks along +x, unless it is aimed at another model. */
import { glMatrix, mat4, vec3 } from 'gl-matrix'
import type { AssetNode } from '../asset.ts'
import { checkNumbers } from '../limits.ts'
import { leftOut, type Note } from '../notes.ts'
import { product } from '../matrices.ts'
import type { Properties } from './fields.ts'
import type { FbxGraph } from './graph.ts'
import { linked, type FbxObject } from './objects.ts'
import { inverse, metresPerUnit, rotation, type PlacedModels } from './transforms.ts'

/** Indexed by `LightType`. Higher values are area and volume lights, which are not supported. */
const LIGHT_KINDS = ['point', 'directional', 'spot'] as const
const [HORIZONTAL_AND_VERTICAL, HORIZONTAL, VERTICAL] = [0, 1, 2]
const FITS_HORIZONTALLY = 2
const MILLIMETRES_PER_INCH = 25.4
/**
 * The width that an `OrthoZoom` of 1 shows, in the file's units. Blender instead writes the width itself, in the camera
 * model's units.
 */
const ORTHO_UNITS = 30
const { toRadian } = glMatrix

type View = Pick<AssetNode, 'light' | 'camera' | 'nodeFromView' | 'lightCasts'>

function lightOf(properties: Properties, metres: number, isBlenders: boolean): View['light'] {
  const kind = LIGHT_KINDS.find((_, type) => type === properties.number('LightType', 0))
  if (!kind) return undefined
  const angle = kind === 'spot' ? toRadian(properties.number('OuterAngle', 45)) / 2 : 0
  const hasRange = properties.number('EnableFarAttenuation', 0) !== 0
  const isOn = properties.number('CastLightOnObject', 1) !== 0
  // Blender writes point and spot lights in watts over the whole sphere, and the sun in watts per square metre.
  const steradians = isBlenders && kind !== 'directional' ? 4 * Math.PI : 1
  return {
    kind,
    color: properties.triple('Color', 1),
    intensity: isOn ? Math.max(0, properties.number('Intensity', 100)) / 100 / steradians : 0,
    range: (hasRange && Math.max(0, properties.number('FarAttenuationEnd', 0)) * metres) || null,
    innerCone: angle > 0 ? Math.min(angle, toRadian(properties.number('InnerAngle', 0)) / 2) : 0,
    outerCone: angle > 0 ? angle : Math.PI / 4,
  }
}

/** The tangent of half the vertical field of view. */
function tanHalfFovY(properties: Properties, aspect: number): number {
  const ofAngle = (name: string): number => Math.tan(toRadian(properties.number(name, 40)) / 2)
  const ofFilm = (name: string, fallback: number): number =>
    (properties.number(name, fallback) * MILLIMETRES_PER_INCH) / 2 / properties.number('FocalLength', 35)
  const mode = properties.number('ApertureMode', VERTICAL)
  if (mode === HORIZONTAL_AND_VERTICAL) return ofAngle('FieldOfViewY')
  if (mode === HORIZONTAL) return ofAngle('FieldOfView') / aspect
  if (mode === VERTICAL) return ofAngle('FieldOfView')
  const fitsWidth = properties.number('GateFit', 0) === FITS_HORIZONTALLY
  return fitsWidth ? ofFilm('FilmWidth', 0.816) / aspect : ofFilm('FilmHeight', 0.612)
}

/** Undefined for a camera that has no valid field of view. */
function cameraOf(properties: Properties, metresPerZoom: number): View['camera'] {
  const aspect = properties.number('AspectWidth', 320) / properties.number('AspectHeight', 200)
  if (properties.number('CameraProjectionType', 0) === 0) {
    const verticalRadians = 2 * Math.atan(tanHalfFovY(properties, aspect))
    return verticalRadians > 0 && verticalRadians < Math.PI
      ? { projection: { kind: 'perspective', verticalRadians } }
      : undefined
  }
  const halfHeight = Math.abs((properties.number('OrthoZoom', 1) * metresPerZoom) / 2 / aspect)
  return halfHeight > 0 && halfHeight < Infinity ? { projection: { kind: 'orthographic', halfHeight } } : undefined
}

/** `degrees` is the rotation about x, y and z that makes a light or camera without a target look down -z. */
function nodeFromView(model: FbxObject, models: PlacedModels, degrees: number[]): mat4 {
  const { world } = models.get(model)!
  const target = model.links.find(({ property }) => property === 'LookAtProperty')?.object
  const [from, to] = [world, (target && models.get(target)?.world) ?? world].map((matrix) =>
    mat4.getTranslation([0, 0, 0], matrix),
  )
  if (vec3.equals(from, to)) return rotation(degrees)
  return product(inverse(world), mat4.targetTo(product(), from, to, [0, 1, 0]))
}

export function lightsAndCameras(
  { settings, creator, propertiesOf }: FbxGraph,
  models: PlacedModels,
  notes: Note[],
): Map<FbxObject, View> {
  const metres = metresPerUnit(settings)
  const isBlenders = creator.startsWith('Blender')
  const views = new Map<FbxObject, View>()
  const unknown: string[] = []
  for (const [model, { world }] of models) {
    const [lamp, lens] = ['Light', 'Camera'].map((kind) => linked(model, 'NodeAttribute', kind).at(0))
    const light = lamp && lightOf(propertiesOf(lamp), metres, isBlenders)
    if (light) {
      const { color, intensity, range, innerCone, outerCone } = light
      checkNumbers(`light "${model.name}"`, [...color, intensity, range ?? 0, innerCone, outerCone])
      const lightCasts = propertiesOf(lamp).number('CastShadows', 0) !== 0
      views.set(model, { light, lightCasts, nodeFromView: nodeFromView(model, models, [-90, 0, 0]) })
    } else if (lamp) unknown.push(model.name)
    else if (lens) {
      const metresPerZoom = isBlenders ? mat4.getScaling([0, 0, 0], world)[0] : ORTHO_UNITS * metres
      const camera = cameraOf(propertiesOf(lens), metresPerZoom)
      views.set(model, { camera, nodeFromView: nodeFromView(model, models, [0, -90, 0]) })
    }
  }
  const remedy = 'Make them spot, point or directional lights, or add such lights here.'
  notes.push(...leftOut('Area and volume lights', unknown, remedy))
  return views
}
