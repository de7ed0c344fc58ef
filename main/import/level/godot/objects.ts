/** Turns placed nodes into the objects that they draw, with their materials and flags. */
import { vec3 } from 'gl-matrix'
import { oncePer, perObject } from '../../../../core/base/cache.ts'
import type { Vec3 } from '../../../../core/base/vectors.ts'
import { numberIn, textIn } from '../../../../core/formats/levels/godot/properties.ts'
import { boundsOfPoints } from '../../../../core/scene/bounds.ts'
import type { DrawRange, Motion, NodeFlags } from '../../../../core/scene/model.ts'
import type { MaterialSource, Submesh } from '../../model/asset.ts'
import { placedInstances } from '../../model/matrices.ts'
import type { PlacedObject } from '../../model/model-builder.ts'
import type { NotDrawn } from '../not-drawn.ts'
import { isCsg } from './csg/csg.ts'
import { geometryReader, type NodeGeometry, type ReadGeometry } from './geometry.ts'
import { DEFAULT_MATERIAL, type Materials } from './materials.ts'
import { insideOut } from './moved-meshes.ts'
import { nodeAt, type Placed } from './placed.ts'
import type { LoadResource, SceneNode } from './scene-node.ts'

const CAST = { off: 0, on: 1, twoSided: 2, shadowsOnly: 3 }
const GI_MODE_STATIC = 1

/** What a node draws, wherever it is placed. */
interface Shape extends Pick<NodeGeometry, 'name' | 'nodeFromMesh' | 'isBatch' | 'castShadow'> {
  submeshes: Submesh[]
  materials: MaterialSource[]
}

export class ObjectReader {
  private readonly shapes = new Map<SceneNode['properties'], Shape[]>()
  private readonly geometryOf: ReadGeometry

  constructor(
    load: LoadResource,
    private readonly materials: Materials,
    notDrawn: NotDrawn,
  ) {
    this.geometryOf = geometryReader(load, notDrawn)
  }

  async objectsOf(placed: Placed, moves: Motion | undefined, hasLightmap: boolean): Promise<PlacedObject[]> {
    const { name, properties } = placed.node
    const shapes = await this.shapesOf(placed)
    const range = shapes.length > 0 ? await this.rangeOf(placed) : undefined
    return shapes.map(({ submeshes, materials, nodeFromMesh, isBatch, ...shape }) => {
      const cast = shape.castShadow ?? numberIn(properties, 'cast_shadow', CAST.on)
      const isStatic = !moves && numberIn(properties, 'gi_mode', GI_MODE_STATIC) === GI_MODE_STATIC
      const flags: NodeFlags = { casts: cast !== CAST.off, receives: true, layers: numberIn(properties, 'layers', 1) }
      if (cast === CAST.twoSided) flags.castsTwoSided = true
      if (cast === CAST.shadowsOnly) flags.shadowsOnly = true
      if (moves) flags.moves = moves
      if (range) flags.range = range
      if (isBatch) flags.isBatch = true
      if (hasLightmap && isStatic) flags.isLightmapped = true
      if (placed.prefab) flags.prefab = placed.prefab
      const worldFromObject = placedInstances(placed.worldFromNode, nodeFromMesh)
      const own = shape.name ? `${name} ${shape.name}` : name
      return { name: own, parent: placed.parent, submeshes, materials, worldFromObject, flags }
    })
  }

  private async shapesOf(placed: Placed): Promise<Shape[]> {
    const { node } = placed
    // A CSG shape depends on its children too, which one instance may change.
    const known = !isCsg(node) && this.shapes.get(node.properties)
    if (known) return known
    const { properties } = node
    const shapes: Shape[] = []
    for (const { surfaces, ...geometry } of await this.geometryOf(placed)) {
      const forAll = await this.materials.of(properties.get('material_override'))
      const materials: MaterialSource[] = []
      for (const [index, { submesh, material }] of surfaces.entries()) {
        const override = forAll ?? (await this.materials.of(properties.get(`surface_material_override/${index}`)))
        materials.push(override ?? (await this.materials.of(material)) ?? submesh.material ?? DEFAULT_MATERIAL)
      }
      const submeshes = surfaces.map(({ submesh }, i) =>
        this.materials.cullingFront.has(materials[i]) ? insideOut(submesh) : submesh,
      )
      shapes.push({ ...geometry, submeshes, materials })
    }
    this.shapes.set(properties, shapes)
    return shapes
  }

  /** Godot measures from the middle of an object's box. */
  private readonly centerOf = oncePer(async (placed: Placed): Promise<Vec3> => {
    const points: number[] = []
    for (const { submeshes, nodeFromMesh } of await this.shapesOf(placed)) {
      const corners = submeshes.filter(({ triangles }) => triangles > 0).flatMap(cornersOf)
      for (let at = 0; at < nodeFromMesh.length; at += 16) {
        for (const corner of corners) points.push(...vec3.transformMat4([], corner, nodeFromMesh.subarray(at)))
      }
    }
    const { min, max } = boundsOfPoints(new Float32Array(points.length > 0 ? points : [0, 0, 0]))
    return vec3.transformMat4([], vec3.lerp([], min, max, 0.5), placed.worldFromNode) as Vec3
  })

  /** With a visibility parent, an object shows only while the camera is too near for that parent to show. */
  private async rangeOf(placed: Placed): Promise<DrawRange | undefined> {
    const from = numberIn(placed.node.properties, 'visibility_range_begin', 0)
    const to = numberIn(placed.node.properties, 'visibility_range_end', 0)
    if (from > 0 || to > 0) return { by: 'distance', center: await this.centerOf(placed), from, to: to > 0 ? to : null }
    let owner: Placed | undefined = placed
    while (owner && !textIn(owner.node.properties, 'visibility_parent')) owner = owner.parent
    const coarser = owner && nodeAt(owner, textIn(owner.node.properties, 'visibility_parent'))
    const begins = coarser ? numberIn(coarser.node.properties, 'visibility_range_begin', 0) : 0
    return begins > 0 ? { by: 'distance', center: await this.centerOf(coarser!), from: 0, to: begins } : undefined
  }
}

/** A mesh that is damaged has none. It is reported when it is built. */
const cornersOf = perObject((submesh: Submesh): Vec3[] => {
  try {
    const { min, max } = boundsOfPoints(submesh.read(0).attributes.position.data)
    return [min, max]
  } catch {
    return []
  }
})
