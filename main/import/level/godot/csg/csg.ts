/** Evaluates a tree of CSG nodes. */
import { perObject } from '../../../../../core/base/cache.ts'
import { sumOf } from '../../../../../core/base/lists.ts'
import { countIn, flagIn, textIn } from '../../../../../core/formats/levels/godot/properties.ts'
import type { Variant } from '../../../../../core/formats/levels/godot/variant.ts'
import type { NotDrawn } from '../../not-drawn.ts'
import type { Surface } from '../meshes.ts'
import { nodeAt, type Placed } from '../placed.ts'
import type { LoadResource, SceneNode } from '../scene-node.ts'
import { parentFromNode } from '../transform.ts'
import type { Operand } from './booleans.ts'
import { brushOf, brushSurfaces, checkCsgCount, Faces, trianglesOf, type Brush, type BrushMaterial } from './brush.ts'
import { bakeCurve } from './curve.ts'
import { addPolygon, followsPath, type Path } from './polygon.ts'
import { addMesh, SOLIDS } from './shapes.ts'

export function isCsg({ type }: SceneNode): boolean {
  return /^CSG\w+3D$/.test(type)
}

export class CsgReader {
  private readonly curveOf = perObject(bakeCurve)

  constructor(
    private readonly load: LoadResource,
    private readonly meshSurfaces: (mesh: Variant | undefined, user: string) => Promise<Surface[]>,
    private readonly notDrawn: NotDrawn,
  ) {}

  /** The topmost CSG node draws all those under it. As in Godot, no two share a mesh. */
  async surfacesOf(placed: Placed): Promise<Surface[]> {
    if (placed.parent && isCsg(placed.parent.node)) return []
    return brushSurfaces(await this.evaluate(placed))
  }

  private async evaluate(placed: Placed): Promise<Brush> {
    const { type, name } = placed.node
    const own = await this.ownBrush(placed)
    const operands: Operand[] = []
    let triangles = trianglesOf(own)
    for (const child of placed.children) {
      const { node } = child
      if (!isCsg(node) || !flagIn(node.properties, 'visible', true)) continue
      const operation = countIn(node.properties, 'operation', 0)
      const brush = await this.evaluate(child)
      checkCsgCount('triangles', (triangles += trianglesOf(brush)), 'at least')
      operands.push({ brush, parentFromBrush: parentFromNode(node), operation })
    }
    // Only a mesh can fail to be closed, so the other shapes need no library while they stand alone.
    if (operands.length === 0 && type !== 'CSGMesh3D') return own
    const { combined } = await import('./booleans.ts')
    const result = await combined(own, operands)
    if (!result) this.notDrawn.add('unsupported', `${name} (a CSG shape that is not a closed solid)`)
    return result ?? new Map()
  }

  private async ownBrush(placed: Placed): Promise<Brush> {
    const { type, name, properties } = placed.node
    const material = await this.load(properties.get('material'))
    const isFlipped = flagIn(properties, 'flip_faces')
    if (type === 'CSGMesh3D') {
      const surfaces = await this.meshSurfaces(properties.get('mesh'), name)
      checkCsgCount(
        'triangles',
        sumOf(surfaces, ({ submesh }) => submesh.triangles),
      )
      const parts: [BrushMaterial, number[]][] = []
      for (const { submesh, material: meshMaterial } of surfaces) {
        const faces = new Faces(isFlipped)
        addMesh(submesh.read(0), faces)
        parts.push([material ?? (await this.load(meshMaterial)) ?? submesh.material, faces.corners])
      }
      return brushOf(parts)
    }
    const faces = new Faces(isFlipped)
    if (type === 'CSGPolygon3D') addPolygon(properties, await this.pathOf(placed), faces)
    else SOLIDS.get(type)?.(properties, faces)
    return brushOf([[material, faces.corners]])
  }

  private async pathOf(placed: Placed): Promise<Path | undefined> {
    const { properties } = placed.node
    const path = followsPath(properties) ? nodeAt(placed, textIn(properties, 'path_node')) : undefined
    const resource = await this.load(path?.node.properties.get('curve'))
    const curve = resource && this.curveOf(resource.properties)
    return path && curve && { curve, worldFromPath: path.worldFromNode }
  }
}
