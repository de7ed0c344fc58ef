/** A level of any size, as a GLB: a field of mounds, each a node with a mesh of its own, in blocks of fifty. */
import { Document, NodeIO, type Material, type Mesh } from '@gltf-transform/core'

const BLOCK_NODES = 50
/** Quads along a mound's side: 200 triangles. */
const CELLS = 10
const MATERIALS = 20
const SPACING_METRES = 3

function mound(document: Document, seed: number, material: Material): Mesh {
  const [position, normal, uv, indices]: number[][] = [[], [], [], []]
  const heightMetres = 1 + ((seed * 0.618) % 1) * 2
  for (let row = 0; row <= CELLS; row++) {
    for (let column = 0; column <= CELLS; column++) {
      const [x, z] = [(2 * column) / CELLS - 1, (2 * row) / CELLS - 1]
      const slope = [2 * heightMetres * x * (1 - z * z), 1, 2 * heightMetres * z * (1 - x * x)]
      position.push(x, heightMetres * (1 - x * x) * (1 - z * z), z)
      normal.push(...slope.map((value) => value / Math.hypot(...slope)))
      uv.push(column / CELLS, row / CELLS)
      const at = row * (CELLS + 1) + column
      if (row < CELLS && column < CELLS)
        indices.push(at, at + CELLS + 1, at + 1, at + 1, at + CELLS + 1, at + CELLS + 2)
    }
  }
  const primitive = document.createPrimitive().setMaterial(material)
  primitive.setIndices(document.createAccessor().setArray(new Uint16Array(indices)))
  for (const [semantic, values] of Object.entries({ POSITION: position, NORMAL: normal, TEXCOORD_0: uv })) {
    const accessor = document.createAccessor().setType(values === uv ? 'VEC2' : 'VEC3')
    primitive.setAttribute(semantic, accessor.setArray(new Float32Array(values)))
  }
  return document.createMesh().addPrimitive(primitive)
}

export function largeModel(triangles: number): Promise<Uint8Array> {
  const count = triangles / (2 * CELLS ** 2)
  const document = new Document()
  document.createBuffer()
  const scene = document.createScene()
  const materials = Array.from({ length: MATERIALS }, (_, i) =>
    document.createMaterial(`turf ${i}`).setBaseColorFactor([0.2 + i / 40, 0.5, 0.15, 1]),
  )
  const columns = Math.ceil(Math.sqrt(count))
  const placeOf = (i: number): number[] =>
    [i % columns, 0, Math.floor(i / columns)].map((cell) => cell * SPACING_METRES)
  for (let first = 0; first < count; first += BLOCK_NODES) {
    const nodes = Array.from({ length: BLOCK_NODES }, (_, k) => {
      const [x, y, z] = placeOf(first + k).map((value, axis) => value - (k > 0 ? placeOf(first)[axis] : 0))
      const node = document.createNode(`mound.${first + k}`).setTranslation([x, y, z])
      return node.setMesh(mound(document, first + k, materials[(first + k) % MATERIALS]))
    })
    for (const child of nodes.slice(1)) nodes[0].addChild(child)
    scene.addChild(nodes[0])
  }
  return new NodeIO().writeBinary(document)
}
