/** Writes the meshes that an FBX file's models show. All are counted against the limits before any is built. */
import { mat4 } from 'gl-matrix'
import { oncePer } from '../../../../core/base/cache.ts'
import { sumOf } from '../../../../core/base/lists.ts'
import type { GltfBuilder } from '../gltf-builder.ts'
import { checkCount, checkGeometryBytes } from '../limits.ts'
import { trianglesIn, triangulated } from '../polygons.ts'
import type { Note } from '../source.ts'
import { facesBySlot, geometryBytes, geometryOf, topologyOf, polygonsOf, type FbxGeometry } from './geometry.ts'
import { linked, type FbxGraph, type FbxObject } from './graph.ts'
import { leftOut } from './left-out.ts'
import { materialReader, type FbxMaterial } from './materials.ts'
import { product, type ModelTransforms } from './transforms.ts'

/** A geometry in one set of materials, which several models may show. */
interface Shape {
  geometry: FbxGeometry
  materials: FbxObject[]
  uses: number
  mesh?: number
}

const CURVED_SURFACES = ['NurbsSurface', 'TrimNurbsSurface', 'Nurbs', 'Patch']

type Use = [model: FbxObject, shape: Shape]

function usesOf(models: Iterable<FbxObject>): Use[] {
  const shapes = new Map<string, Shape | undefined>()
  const uses: Use[] = []
  let [bytes, corners] = [0, 0]
  for (const model of models) {
    const materials = linked(model, 'Material')
    for (const mesh of linked(model, 'Geometry', 'Mesh')) {
      const key = [mesh, ...materials].map(({ id }) => id).join()
      if (!shapes.has(key)) {
        const geometry = geometryOf(mesh)
        shapes.set(key, geometry && { geometry, materials, uses: 0 })
        checkGeometryBytes((bytes += geometry ? geometryBytes(geometry) : 0))
      }
      const shape = shapes.get(key)
      if (!shape) continue
      shape.uses++
      corners += shape.geometry.corners.length
      checkCount('nodes', uses.push([model, shape]), 'at least')
    }
  }
  checkCount('triangles', Math.floor(corners / 3), 'at least')
  return uses
}

/** The matrix from the mesh to the world for each joint. The model itself is the first joint. */
function jointMatrices(
  { clusters }: FbxGeometry,
  own: ModelTransforms,
  models: Map<FbxObject, ModelTransforms>,
): mat4[] {
  const modelFromWorld = mat4.invert(product(), own.world) ?? product()
  const moved = clusters.map(({ joint, jointFromModel }) => {
    const world = models.get(joint)?.world
    return world ? product(world, jointFromModel, modelFromWorld, own.worldFromGeometry) : own.worldFromGeometry
  })
  return [own.worldFromGeometry, ...moved]
}

export function addMeshes(
  graph: FbxGraph,
  models: Map<FbxObject, ModelTransforms>,
  builder: GltfBuilder,
  notes: Note[],
): void {
  const curved = [...models.keys()].flatMap((model) =>
    linked(model, 'Geometry').some(({ subtype }) => CURVED_SURFACES.includes(subtype)) ? model.name : [],
  )
  notes.push(...leftOut('NURBS and patch surfaces', curved, 'Convert them to polygons before exporting.'))
  const uses = usesOf(models.keys())
  let [triangles, draws] = [0, 0]
  const outlined = [...new Set(uses.map(([, shape]) => shape))].map((shape) => {
    const outline = topologyOf(shape.geometry)
    const faces = facesBySlot(shape.geometry, outline, shape.materials.length)
    for (const own of faces.values()) triangles += shape.uses * trianglesIn(outline.starts, own)
    draws += shape.uses * faces.size
    return { shape, outline, faces }
  })
  checkCount('triangles', triangles)
  checkCount('draws', draws)
  checkCount(
    'primitives',
    sumOf(outlined, ({ faces }) => faces.size),
  )

  const read = materialReader(graph)
  const written = oncePer((object: FbxObject): FbxMaterial & { index: number } => {
    const material = read(object)
    return { ...material, index: builder.material(material) }
  })
  for (const { shape, outline, faces } of outlined) {
    const polygons = polygonsOf(shape.geometry, outline)
    const primitives = [...faces].map(([slot, own]) => {
      const object = shape.materials[slot] as FbxObject | undefined
      const material = object && written(object)
      return builder.primitive(triangulated(polygons(material?.uvSet), own), material?.index)
    })
    shape.mesh = builder.mesh(primitives)
  }
  let joints = 0
  for (const [model, { geometry, mesh }] of uses) {
    const own = models.get(model)!
    checkCount('joints', (joints += geometry.clusters.length), 'at least')
    const skin =
      geometry.clusters.length > 0 ? builder.skin(jointMatrices(geometry, own, models) as number[][]) : undefined
    builder.node({ name: model.name, matrix: own.worldFromGeometry as number[], mesh, skin })
  }
}
