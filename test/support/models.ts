/** Small glTF files written out in code, and ways to look at what they became. */
import { vec3 } from 'gl-matrix'
import type { Model } from '../../core/scene/model.ts'

type Values = Float32Array | Uint32Array | Uint16Array | Int16Array | Uint8Array | Int8Array

const COMPONENT_TYPES: Record<string, number> = {
  Int8Array: 5120,
  Uint8Array: 5121,
  Int16Array: 5122,
  Uint16Array: 5123,
  Uint32Array: 5125,
  Float32Array: 5126,
}

/** Stands in a glTF's JSON for the index of an accessor that holds these values. */
export function accessor(type: string, values: number[] | Values, more: object = {}) {
  return { $accessor: { type, values: Array.isArray(values) ? new Float32Array(values) : values, more } }
}

/** An accessor of points at the origin, which takes no room in the file. */
export function zeros(count: number) {
  return { $zeros: count }
}

/** Stands for the index of a buffer view. */
export function view(bytes: ArrayBufferView) {
  return { $view: bytes }
}

function padded(bytes: ArrayBufferView, fill = 0) {
  const own = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength)
  return Buffer.concat([own, Buffer.alloc(-own.length & 3, fill)])
}

/** A unit square that faces +z. */
export const SQUARE = [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0]
export const SQUARE_UVS = accessor('VEC2', [0, 1, 1, 1, 1, 0, 0, 0])

export function square(attributes: object = {}, more: object = {}) {
  return {
    attributes: { POSITION: accessor('VEC3', SQUARE), ...attributes },
    indices: accessor('SCALAR', new Uint8Array([0, 1, 2, 0, 2, 3])),
    ...more,
  }
}

/** One node with one square, but for what `parts` replaces. */
export function gltfParts(parts: object = {}, uri?: string) {
  const [accessors, bufferViews, chunks]: [object[], object[], Buffer[]] = [[], [], []]
  const addView = (bytes: ArrayBufferView) => {
    bufferViews.push({ buffer: 0, byteOffset: Buffer.concat(chunks).length, byteLength: bytes.byteLength })
    return chunks.push(padded(bytes)) - 1
  }
  const resolved = (value: unknown): object =>
    JSON.parse(
      JSON.stringify(value, (_, item) => {
        if (item?.$view) return addView(item.$view)
        if (item?.$zeros) return accessors.push({ type: 'VEC3', componentType: 5126, count: item.$zeros }) - 1
        if (!item?.$accessor) return item
        const { type, values, more } = item.$accessor
        const count = values.length / ({ SCALAR: 1, MAT4: 16 }[type as string] ?? Number(type[3]))
        const componentType = COMPONENT_TYPES[values.constructor.name]
        return accessors.push({ bufferView: addView(values), type, count, componentType, ...resolved(more) }) - 1
      }),
    )
  const json = resolved({
    asset: { version: '2.0' },
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [square()] }],
    ...parts,
  })
  const binary = Buffer.concat(chunks)
  return { json: { accessors, bufferViews, buffers: [{ byteLength: binary.length, uri }], ...json }, binary }
}

export function gltf(parts: object = {}) {
  const { binary } = gltfParts(parts)
  return JSON.stringify(
    gltfParts(parts, `data:application/octet-stream;base64,${binary.toString('base64')}`).json,
    null,
    1,
  )
}

export function glb(parts: object = {}) {
  const { json, binary } = gltfParts(parts)
  const text = padded(Buffer.from(JSON.stringify(json)), 0x20)
  const words = (...values: number[]) => Buffer.from(new Uint32Array(values).buffer)
  const head = [Buffer.from('glTF'), words(2, 28 + text.length + binary.length)]
  return Buffer.concat([
    ...head,
    words(text.length),
    Buffer.from('JSON'),
    text,
    words(binary.length),
    Buffer.from('BIN\0'),
    binary,
  ])
}

export function rounded(values: ArrayLike<number>) {
  return Array.from(values, (value) => Math.round(value * 1000) / 1000 + 0)
}

/** Every corner that is drawn, in the world, as "x y z". */
export function cornersOf({ nodes, parts }: Model) {
  return nodes.flatMap(({ parts: own, worldFromObject }) =>
    Array.from({ length: worldFromObject.length / 16 }, (_, i) => worldFromObject.subarray(i * 16)).flatMap((matrix) =>
      own.flatMap((part) => {
        const { indices, attributes } = parts[part].mesh
        const corner = (index: number) => attributes.position.data.subarray(index * 3, index * 3 + 3)
        return Array.from(indices, (index) => rounded(vec3.transformMat4([0, 0, 0], corner(index), matrix)).join(' '))
      }),
    ),
  )
}

/** An attribute of the first part, corner by corner. */
export function atCorners({ parts: [{ mesh }] }: Model, name: string) {
  const { size, data } = mesh.attributes[name]
  return Array.from(mesh.indices, (index) => rounded(data.subarray(index * size, (index + 1) * size)).join(' '))
}
