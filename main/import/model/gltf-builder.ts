/** Builds a glTF for the FBX and OBJ readers, so that every model then takes the same path of checks and conversion. */
import { Accessor, TextureInfo, type GLTF } from '@gltf-transform/core'
import { extensionOf } from '../../../core/base/names.ts'
import { checkGeometryBytes } from './limits.ts'
import type { Triangles } from './polygons.ts'
import type { ModelSource } from './source.ts'

/** A texture as FBX and OBJ describe it, with v running up the image. */
export interface PlainTexture {
  file: string
  /** Set if the image is embedded. */
  bytes?: Uint8Array
  clamped: boolean[]
  offset: number[]
  scale: number[]
}

export interface PlainMaterial {
  name: string
  color: number[]
  opacity: number
  emissive: number[]
  maps: Partial<Record<'color' | 'normal' | 'emissive', PlainTexture>>
}

const { FLOAT, UNSIGNED_INT, UNSIGNED_SHORT } = Accessor.ComponentType
const { CLAMP_TO_EDGE, REPEAT } = TextureInfo.WrapMode
const ALIGNMENT = 4

/** Appends `item` and returns its index. */
function added<Item>(list: Item[], item: Item): number {
  return list.push(item) - 1
}

export class GltfBuilder {
  private readonly lights: object[] = []
  private readonly json = {
    asset: { version: '2.0' },
    extensionsUsed: ['KHR_lights_punctual', 'KHR_texture_transform'],
    extensions: { KHR_lights_punctual: { lights: this.lights } },
    nodes: [] as GLTF.INode[],
    meshes: [] as GLTF.IMesh[],
    skins: [] as GLTF.ISkin[],
    cameras: [] as GLTF.ICamera[],
    materials: [] as GLTF.IMaterial[],
    textures: [] as GLTF.ITexture[],
    samplers: [] as GLTF.ISampler[],
    images: [] as GLTF.IImage[],
    accessors: [] as GLTF.IAccessor[],
    bufferViews: [] as GLTF.IBufferView[],
  }
  private readonly chunks: Uint8Array[] = []
  private readonly images = new Map<string, number>()
  private byteLength = 0

  node(node: GLTF.INode): number {
    return added(this.json.nodes, node)
  }

  mesh(primitives: GLTF.IMeshPrimitive[]): number {
    return added(this.json.meshes, { primitives })
  }

  /** A node for each joint, at the matrix that takes the mesh's vertices into the world. */
  skin(worldFromMesh: number[][]): number {
    return added(this.json.skins, { joints: worldFromMesh.map((matrix) => this.node({ matrix })) })
  }

  camera(camera: GLTF.ICamera): Pick<GLTF.INode, 'camera'> {
    return { camera: added(this.json.cameras, camera) }
  }

  light(light: object): Pick<GLTF.INode, 'extensions'> {
    return { extensions: { KHR_lights_punctual: { light: added(this.lights, light) } } }
  }

  primitive({ attributes, indices }: Triangles, material?: number): GLTF.IMeshPrimitive {
    const uv = attributes.TEXCOORD_0?.data ?? []
    for (let i = 1; i < uv.length; i += 2) uv[i] = 1 - uv[i]
    const accessors = Object.entries(attributes).map(([name, { size, data }]) => [name, this.accessor(data, size)])
    return { attributes: Object.fromEntries(accessors), indices: this.accessor(indices, 1), material }
  }

  material({ name, color, opacity, emissive, maps }: PlainMaterial): number {
    return added(this.json.materials, {
      name,
      alphaMode: opacity < 1 ? 'BLEND' : 'OPAQUE',
      pbrMetallicRoughness: {
        baseColorFactor: [...color, Math.min(1, Math.max(0, opacity))],
        baseColorTexture: this.texture(maps.color),
      },
      normalTexture: this.texture(maps.normal),
      emissiveFactor: emissive,
      emissiveTexture: this.texture(maps.emissive),
    })
  }

  source(): ModelSource {
    const { json, byteLength } = this
    return { json: { ...json, buffers: [{ byteLength }] }, binary: Buffer.concat(this.chunks) }
  }

  private texture(map?: PlainTexture): GLTF.ITextureInfo | undefined {
    if (!map) return undefined
    const { file, bytes, clamped, offset, scale } = map
    if (!this.images.has(file)) {
      const embedded = bytes && { name: file, bufferView: this.view(bytes), mimeType: `image/${extensionOf(file)}` }
      this.images.set(file, added(this.json.images, embedded ?? { uri: file }))
    }
    const [wrapS, wrapT] = clamped.map((isClamped) => (isClamped ? CLAMP_TO_EDGE : REPEAT))
    const texture = { source: this.images.get(file), sampler: added(this.json.samplers, { wrapS, wrapT }) }
    const transform = { offset: [offset[0], 1 - scale[1] - offset[1]], scale: scale.slice(0, 2) }
    return { index: added(this.json.textures, texture), extensions: { KHR_texture_transform: transform } }
  }

  private accessor(values: Float32Array | Triangles['indices'], size: number): number {
    const indexType = values instanceof Uint16Array ? UNSIGNED_SHORT : UNSIGNED_INT
    return added(this.json.accessors, {
      bufferView: this.view(new Uint8Array(values.buffer, values.byteOffset, values.byteLength)),
      type: size === 1 ? 'SCALAR' : (`VEC${size}` as GLTF.AccessorType),
      componentType: values instanceof Float32Array ? FLOAT : indexType,
      count: values.length / size,
    })
  }

  private view(bytes: Uint8Array): number {
    const padding = new Uint8Array(-bytes.length & (ALIGNMENT - 1))
    const view = { buffer: 0, byteOffset: this.byteLength, byteLength: bytes.length }
    this.chunks.push(bytes, padding)
    checkGeometryBytes((this.byteLength += bytes.length + padding.length))
    return added(this.json.bufferViews, view)
  }
}
