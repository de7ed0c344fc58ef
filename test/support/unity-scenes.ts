/** Unity scenes, prefabs and projects in the form that the editor saves. */
import { createHash } from 'node:crypto'
import { join } from 'node:path'
import { FileSet } from '../../main/import/file-set.ts'
import { NotDrawn } from '../../main/import/level/not-drawn.ts'
import type { LevelRequest } from '../../main/import/level/reader.ts'
import { unityReader } from '../../main/import/level/unity/reader.ts'
import { folderWith, type Files } from './fixtures.ts'

type Id = number | bigint | string
/** A value is written as it is, so a list or a block starts with a line break. */
type Fields = Record<string, string | number>

export const guidFor = (name: string): string => createHash('md5').update(name).digest('hex')
export const link = (fileId: Id): string => `{fileID: ${fileId}}`
/** Unity wraps a long reference. */
export const asset = (name: string, fileId: Id): string =>
  `{fileID: ${fileId}, guid: ${guidFor(name)},\n        type: 3}`
export const builtIn = (fileId: number): string =>
  `{fileID: ${fileId}, guid: 0000000000000000e000000000000000, type: 0}`
export const vector = (...values: number[]): string =>
  `{${values.map((value, index) => `${'xyzw'[index]}: ${value}`).join(', ')}}`
export const listOf = (items: string[]): string => items.map((item) => `\n  - ${item}`).join('') || '[]'

export function document(type: string, fileId: Id, fields: Fields, suffix = ''): string {
  const lines = Object.entries(fields).map(([key, value]) => `  ${key}: ${value}\n`.replace(': \n  ', ':\n  '))
  return `--- !u!1 &${fileId}${suffix}\n${type}:\n  m_ObjectHideFlags: 0\n${lines.join('')}`
}

export const unityFile = (...documents: string[]): string =>
  `%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n${documents.join('')}`

/** The object has `id`, its transform `id + 1`, and its other components the ids that follow. */
export function gameObject(id: number, name: string, parts: Record<string, Fields> = {}): string {
  const { GameObject, Transform, ...components } = parts
  const owned = Object.entries({ Transform: { m_Father: link(0), ...Transform }, ...components })
  return [
    document('GameObject', id, { m_Name: name, m_IsActive: 1, ...GameObject }),
    ...owned.map(([type, fields], index) => document(type, id + 1 + index, { m_GameObject: link(id), ...fields })),
  ].join('')
}

export const CUBE = builtIn(10202)

/** An object with a mesh, by default a cube. Its renderer has the id `id + 3`. */
export function shape(
  id: number,
  name: string,
  { mesh = CUBE, materials = [builtIn(10303)] } = {},
  parts: Record<string, Fields> = {},
): string {
  const { MeshRenderer, ...others } = parts
  return gameObject(id, name, {
    MeshFilter: { m_Mesh: mesh },
    MeshRenderer: { m_Materials: listOf(materials), ...MeshRenderer },
    ...others,
  })
}

export function material(shader: string, properties: Fields, fields: Fields = {}): string {
  const saved = Object.entries(properties).map(([name, value]) => `\n    - ${name}: ${value}`)
  return unityFile(
    document('Material', 2100000, {
      m_Shader: shader,
      ...fields,
      m_SavedProperties: `\n    m_Floats:${saved.join('')}`,
    }),
  )
}

interface InstanceOptions {
  parent?: Id
  /** The target, the property path, and a value or a reference. */
  changes?: [Id, string, string | number][]
  removedComponents?: Id[]
  removedObjects?: Id[]
}

export function instance(id: Id, source: string, options: InstanceOptions = {}): string {
  const { parent = 0, changes = [], removedComponents = [], removedObjects = [] } = options
  const modifications = changes.map(([target, path, given]) => {
    const [value, reference] = String(given).startsWith('{') ? ['', given] : [given, link(0)]
    return `\n    - target: ${asset(source, target)}\n      propertyPath: ${path}\n      value: ${value}\n      objectReference: ${reference}`
  })
  const targets = (ids: Id[]): string => ids.map((each) => `\n    - ${asset(source, each)}`).join('') || ' []'
  return document('PrefabInstance', id, {
    m_Modification: `
    m_TransformParent: ${link(parent)}
    m_Modifications:${modifications.join('') || ' []'}
    m_RemovedComponents:${targets(removedComponents)}
    m_RemovedGameObjects:${targets(removedObjects)}`,
    m_SourcePrefab: asset(source, 100100000),
  })
}

export function stripped(type: string, id: Id, instanceId: Id, source: string, sourceId: Id): string {
  const fields = { m_CorrespondingSourceObject: asset(source, sourceId), m_PrefabInstance: link(instanceId) }
  return document(type, id, fields, ' stripped')
}

export const nestedId = (instanceId: Id, sourceId: Id): bigint =>
  (BigInt(instanceId) ^ BigInt(sourceId)) & (2n ** 63n - 1n)

export const metaFor = (name: string, importer = ''): string =>
  `fileFormatVersion: 2\nguid: ${guidFor(name)}\n${importer}`

/** `assets` go under Assets, each with a `.meta` file unless one is given. The scene is `Level.unity`. */
export function unityRequest(assets: Files, others: Files = {}): LevelRequest {
  const files: Files = { ...others }
  for (const [name, content] of Object.entries(assets)) {
    files[`Assets/${name}`] = content
    if (!name.endsWith('.meta')) files[`Assets/${name}.meta`] ??= metaFor(name)
  }
  const root = folderWith(files)()
  const path = join(root, 'Assets/Level.unity')
  return { path, root, files: new FileSet(), notDrawn: new NotDrawn(), onProgress: () => {} }
}

/** `messages` are those about what is not drawn. */
export async function readLevel(assets: Files, others: Files = {}) {
  const request = unityRequest(assets, others)
  const content = await unityReader.read(request)
  if ('art' in content) throw new Error('The scene was read as a 2D one.')
  return { ...content, messages: request.notDrawn.findings('').map(({ message }) => message) }
}

export const hex = (values: ArrayBufferView) => Buffer.from(values.buffer).toString('hex')
const channel = (stream: number, format: number, dimension: number) =>
  `\n    - stream: ${stream}\n      offset: 0\n      format: ${format}\n      dimension: ${dimension}`
/** One triangle that faces -z, with half-float UVs in a second stream. */
export const STORED_MESH = document('Mesh', 4300000, {
  m_SubMeshes: listOf(['firstByte: 2\n    indexCount: 3\n    topology: 0\n    baseVertex: 0']),
  m_IndexBuffer: hex(Uint16Array.of(9, 0, 1, 2)),
  m_VertexData: `
    serializedVersion: 3
    m_VertexCount: 3
    m_Channels:${channel(0, 0, 3)}${channel(0, 0, 0).repeat(3)}${channel(1, 1, 2)}${channel(0, 0, 0).repeat(9)}
    _typelessdata: ${hex(Float32Array.of(0, 0, 5, 0, 1, 5, 1, 0, 5, 0, 0, 0))}${hex(Uint16Array.of(0, 0, 0, 0x3c00, 0x3800, 0))}`,
})
