/** An FBX light shines down its model's -y, and a camera looks along +x, unless it is aimed at another model. */
import type { GLTF } from '@gltf-transform/core'
import { glMatrix, mat4, vec3 } from 'gl-matrix'
import type { GltfBuilder } from '../gltf-builder.ts'
import type { Note } from '../source.ts'
import { linked, type FbxGraph, type FbxObject, type Properties } from './graph.ts'
import { leftOut } from './left-out.ts'
import { metresPerUnit, product, rotation, type ModelTransforms } from './transforms.ts'

/** Indexed by `LightType`. Higher values are area and volume lights, which are not supported. */
const LIGHT_KINDS = ['point', 'directional', 'spot']
const [HORIZONTAL_AND_VERTICAL, HORIZONTAL, VERTICAL] = [0, 1, 2]
const FITS_HORIZONTALLY = 2
const MILLIMETRES_PER_INCH = 25.4
/**
 * The width that an `OrthoZoom` of 1 shows, in the file's units. Blender instead writes the width itself, in the camera
 * model's units.
 */
const ORTHO_UNITS = 30
const { toRadian } = glMatrix

function lightOf(properties: Properties, metres: number, isBlenders: boolean): object | undefined {
  const type = LIGHT_KINDS[properties.number('LightType', 0)] as string | undefined
  const outerConeAngle = toRadian(properties.number('OuterAngle', 45)) / 2
  const innerConeAngle = Math.min(outerConeAngle, toRadian(properties.number('InnerAngle', 0)) / 2)
  const hasRange = properties.number('EnableFarAttenuation', 0) !== 0
  const isOn = properties.number('CastLightOnObject', 1) !== 0
  // Blender writes point and spot lights in watts over the whole sphere, and the sun in watts per square metre.
  const steradians = isBlenders && type !== 'directional' ? 4 * Math.PI : 1
  const light = {
    type,
    color: properties.triple('Color', 1),
    intensity: isOn ? Math.max(0, properties.number('Intensity', 100)) / 100 / steradians : 0,
    range: hasRange ? Math.max(0, properties.number('FarAttenuationEnd', 0)) * metres : undefined,
    spot: type === 'spot' && outerConeAngle > 0 ? { innerConeAngle, outerConeAngle } : undefined,
  }
  return type === undefined ? undefined : light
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

function cameraOf(properties: Properties, metresPerZoom: number): GLTF.ICamera {
  const aspect = properties.number('AspectWidth', 320) / properties.number('AspectHeight', 200)
  if (properties.number('CameraProjectionType', 0) === 0) {
    return { type: 'perspective', perspective: { yfov: 2 * Math.atan(tanHalfFovY(properties, aspect)), znear: 1 } }
  }
  const xmag = (properties.number('OrthoZoom', 1) * metresPerZoom) / 2
  return { type: 'orthographic', orthographic: { xmag, ymag: xmag / aspect, znear: 0, zfar: 1 } }
}

/**
 * The world matrix of a light or camera. `degrees` is the rotation about x, y and z that makes it look down -z, as in
 * glTF.
 */
function aimed(model: FbxObject, models: Map<FbxObject, ModelTransforms>, degrees: number[]): number[] {
  const { world } = models.get(model)!
  const target = model.links.find(({ property }) => property === 'LookAtProperty')?.object
  const [from, to] = [world, (target && models.get(target)?.world) ?? world].map((matrix) =>
    mat4.getTranslation([0, 0, 0], matrix),
  )
  if (vec3.equals(from, to)) return product(world, rotation(degrees)) as number[]
  return mat4.targetTo(product(), from, to, [0, 1, 0]) as number[]
}

export function addLightsAndCameras(
  { settings, creator, propertiesOf }: FbxGraph,
  models: Map<FbxObject, ModelTransforms>,
  builder: GltfBuilder,
  notes: Note[],
): void {
  const metres = metresPerUnit(settings)
  const isBlenders = creator.startsWith('Blender')
  const unknown: string[] = []
  for (const [model, { world }] of models) {
    const { name } = model
    const [lamp, lens] = ['Light', 'Camera'].map((kind) => linked(model, 'NodeAttribute', kind).at(0))
    const light = lamp && lightOf(propertiesOf(lamp), metres, isBlenders)
    if (light) builder.node({ name, matrix: aimed(model, models, [-90, 0, 0]), ...builder.light(light) })
    else if (lamp) unknown.push(name)
    if (!lens) continue
    const metresPerZoom = isBlenders ? mat4.getScaling([0, 0, 0], world)[0] : ORTHO_UNITS * metres
    const camera = builder.camera(cameraOf(propertiesOf(lens), metresPerZoom))
    builder.node({ name, matrix: aimed(model, models, [0, -90, 0]), ...camera })
  }
  const remedy = 'Make them spot, point or directional lights, or add such lights here.'
  notes.push(...leftOut('Area and volume lights', unknown, remedy))
}
