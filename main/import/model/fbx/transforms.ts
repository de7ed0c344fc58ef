/** Where an FBX file's models stand, in metres with y up and z to the front. Matrices are column-major doubles. */
import { glMatrix, mat4, vec3 } from 'gl-matrix'
import { InputError } from '../../../../core/base/errors.ts'
import type { Vec3 } from '../../../../core/base/vectors.ts'
import { checkNumbers } from '../limits.ts'
import { product } from '../matrices.ts'
import type { Properties } from './fields.ts'
import type { FbxGraph } from './graph.ts'
import { linked, type FbxObject } from './objects.ts'

interface ModelTransforms {
  world: mat4
  parentFromNode: mat4
  /** The geometric transform, which moves a model's mesh and not its children. */
  nodeFromMesh: mat4
  pivot: Vec3
}

export interface PlacedModel extends ModelTransforms {
  /** An index among the placed models, or -1. */
  parent: number
  properties: Properties
}

export type PlacedModels = Map<FbxObject, PlacedModel>

/** What a model's children inherit. Scale is kept apart, since `InheritType` decides how it applies. */
interface Parent {
  world: mat4
  unscaled: mat4
  scale: vec3
  /** The factor in `scale` that came from the model's ancestors. */
  inherited: vec3
}

const NO_SCALE: vec3 = [1, 1, 1]
/** By `InheritType`: a parent's scale acts along the child's axes, along its own, or only on where the child stands. */
const [ALONG_CHILD, ALONG_PARENT, COMPENSATED] = [0, 1, 2]
const METRES_PER_CENTIMETRE = 0.01
/** By `RotationOrder`: the axes, first applied first. */
const ORDERS = ['012', '021', '120', '102', '201', '210'].map((axes) => axes.split('').map(Number))
const AXIS_ROTATIONS = [mat4.fromXRotation, mat4.fromYRotation, mat4.fromZRotation]

function identity(): mat4 {
  return [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]
}

/** The identity for a matrix that has no inverse. */
export function inverse(matrix: mat4): mat4 {
  return mat4.invert(identity(), matrix) ?? identity()
}

export function rotation(degrees: number[], order = 0): mat4 {
  const turns = (ORDERS[order] ?? ORDERS[0]).map((axis) =>
    AXIS_ROTATIONS[axis](identity(), glMatrix.toRadian(degrees[axis])),
  )
  return product(...turns.reverse())
}

export function metresPerUnit(settings: Properties): number {
  return settings.number('UnitScaleFactor', 1) * METRES_PER_CENTIMETRE
}

export function worldFromFile(settings: Properties): mat4 {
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
function transformsOf(properties: Properties, parent: Parent): ModelTransforms & Parent {
  const move = (name: string, sign = 1): mat4 =>
    mat4.fromTranslation(identity(), vec3.scale([0, 0, 0], properties.triple(name, 0), sign))
  const scaling = (factors: vec3): mat4 => mat4.fromScaling(identity(), factors)
  const isActive = properties.number('RotationActive', 0) !== 0 && !properties.number('RotationSpaceForLimitOnly', 0)
  const [pre, post] = ['Pre', 'Post'].map((when) =>
    isActive ? rotation(properties.triple(`${when}Rotation`, 0)) : identity(),
  )
  const own = rotation(properties.triple('Lcl Rotation', 0), isActive ? properties.number('RotationOrder', 0) : 0)
  const turn = product(pre, own, mat4.transpose(post, post))
  const ownScale = properties.triple('Lcl Scaling', 1)
  const local = product(
    move('Lcl Translation'),
    product(move('RotationOffset'), move('RotationPivot'), turn, move('RotationPivot', -1)),
    product(move('ScalingOffset'), move('ScalingPivot'), scaling(ownScale), move('ScalingPivot', -1)),
  )

  const inheritType = properties.number('InheritType', ALONG_PARENT)
  const isPlain = inheritType !== ALONG_CHILD && inheritType !== COMPENSATED
  const inherited = isPlain ? NO_SCALE : inheritType === ALONG_CHILD ? parent.scale : parent.inherited
  const origin = mat4.getTranslation([0, 0, 0], local)
  if (!isPlain) vec3.multiply(origin, origin, parent.scale)
  const unscaled = product(isPlain ? parent.world : parent.unscaled, mat4.fromTranslation(identity(), origin), turn)
  const scale = vec3.multiply([0, 0, 0], ownScale, inherited)
  const world = product(unscaled, scaling(scale))
  const isScaledPlainly = isPlain || vec3.equals(parent.scale, NO_SCALE)
  const parentFromNode = isScaledPlainly ? local : product(inverse(parent.world), world)
  const nodeFromMesh = product(
    move('GeometricTranslation'),
    rotation(properties.triple('GeometricRotation', 0)),
    scaling(properties.triple('GeometricScaling', 1)),
  )
  return {
    world,
    parentFromNode,
    nodeFromMesh,
    pivot: properties.triple('RotationPivot', 0),
    unscaled,
    scale,
    inherited,
  }
}

/** The models that are in the scene, depth first. One with several parents stands under the first. */
export function placeModels({ root, settings, propertiesOf }: FbxGraph): PlacedModels {
  const models: PlacedModels = new Map()
  const waiting: [model: FbxObject, place: Parent, parent: number][] = []
  const queueChildren = (model: FbxObject, place: Parent): void => {
    for (const child of linked(model, 'Model').reverse()) waiting.push([child, place, models.size - 1])
  }
  const world = worldFromFile(settings)
  queueChildren(root, { world, unscaled: world, scale: NO_SCALE, inherited: NO_SCALE })
  while (waiting.length > 0) {
    const [model, above, parent] = waiting.pop()!
    if (models.has(model)) continue
    const properties = propertiesOf(model)
    const place = transformsOf(properties, above)
    checkNumbers(`object "${model.name}"`, product(place.world, place.nodeFromMesh))
    models.set(model, { ...place, parent, properties })
    queueChildren(model, place)
  }
  return models
}
