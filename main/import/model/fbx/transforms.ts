/** Where an FBX file's models stand, in metres with y up and z to the front. Matrices are column-major doubles. */
import { glMatrix, mat4, vec3 } from 'gl-matrix'
import { InputError } from '../../../../core/errors.ts'
import { linked, type FbxGraph, type FbxObject, type Properties } from './graph.ts'

export interface Placed {
  world: mat4
  /** With the geometric transform, which moves a model's mesh and not its children. */
  worldFromGeometry: mat4
}

const METRES_PER_CENTIMETRE = 0.01
/** By `RotationOrder`: the axes, first applied first. */
const ORDERS = ['012', '021', '120', '102', '201', '210'].map((axes) => axes.split('').map(Number))
const TURNS = [mat4.fromXRotation, mat4.fromYRotation, mat4.fromZRotation]

function identity(): mat4 {
  return [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]
}

export function product(...matrices: mat4[]): mat4 {
  return matrices.reduce((all, matrix) => mat4.multiply(all, all, matrix), identity())
}

export function rotation(degrees: number[], order = 0): mat4 {
  const turns = (ORDERS[order] ?? ORDERS[0]).map((axis) => TURNS[axis](identity(), glMatrix.toRadian(degrees[axis])))
  return product(...turns.reverse())
}

export function metresPerUnit(settings: Properties): number {
  return settings.number('UnitScaleFactor', 1) * METRES_PER_CENTIMETRE
}

function worldFromFile(settings: Properties): mat4 {
  const metres = metresPerUnit(settings)
  const rows = ['Coord', 'Up', 'Front'].map((role, usual) => ({
    axis: settings.number(`${role}Axis`, usual),
    sign: Math.sign(settings.number(`${role}AxisSign`, 1)),
  }))
  const hasEachAxis = [0, 1, 2].every((wanted) => rows.some(({ axis, sign }) => axis === wanted && sign))
  if (!(metres > 0 && hasEachAxis)) throw new InputError('its units or its axes make no sense')
  const matrix = Array<number>(16).fill(0).fill(1, 15)
  for (const [row, { axis, sign }] of rows.entries()) matrix[axis * 4 + row] = sign * metres
  return matrix as mat4
}

/** The chain that the FBX SDK documents under "Computing transformation matrices". */
function placed(properties: Properties, worldFromParent: mat4): Placed {
  const move = (name: string, sign = 1): mat4 =>
    mat4.fromTranslation(identity(), vec3.scale([0, 0, 0], properties.triple(name, 0), sign))
  const scale = (name: string): mat4 => mat4.fromScaling(identity(), properties.triple(name, 1))
  const isActive = properties.number('RotationActive', 0) !== 0
  const [pre, post] = ['Pre', 'Post'].map((when) =>
    isActive ? rotation(properties.triple(`${when}Rotation`, 0)) : identity(),
  )
  const own = rotation(properties.triple('Lcl Rotation', 0), isActive ? properties.number('RotationOrder', 0) : 0)
  const world = product(
    worldFromParent,
    move('Lcl Translation'),
    product(move('RotationOffset'), move('RotationPivot'), pre, own, mat4.transpose(post, post)),
    move('RotationPivot', -1),
    product(move('ScalingOffset'), move('ScalingPivot'), scale('Lcl Scaling'), move('ScalingPivot', -1)),
  )
  const turn = rotation(properties.triple('GeometricRotation', 0))
  return { world, worldFromGeometry: product(world, move('GeometricTranslation'), turn, scale('GeometricScaling')) }
}

/** The models that are in the scene, depth first. One with several parents stands under the first. */
export function placeModels({ root, settings, propertiesOf }: FbxGraph): Map<FbxObject, Placed> {
  const models = new Map<FbxObject, Placed>()
  const waiting: [FbxObject, mat4][] = []
  const queueChildren = (parent: FbxObject, world: mat4): void => {
    for (const child of linked(parent, 'Model').reverse()) waiting.push([child, world])
  }
  queueChildren(root, worldFromFile(settings))
  while (waiting.length > 0) {
    const [model, worldFromParent] = waiting.pop()!
    if (models.has(model)) continue
    models.set(model, placed(propertiesOf(model), worldFromParent))
    queueChildren(model, models.get(model)!.world)
  }
  return models
}
