/** Godot's text files written out in code, and a way to read a project made of them. */
import { FileSet } from '../../main/import/file-set.ts'
import { godotReader } from '../../main/import/level/godot/reader.ts'
import { NotDrawn } from '../../main/import/level/not-drawn.ts'
import { folderWith, type Files } from './fixtures.ts'

type Values = Record<string, string | number | boolean>

const lines = (values: Values) => Object.entries(values).map(([key, value]) => `${key} = ${value}\n`)

/** Stands for a file, whose `[ext_resource]` is then written for it. */
export const ext = (path: string) => `ExtResource("${path}")`
export const at = (x: number, y: number, z: number) => `Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, ${x}, ${y}, ${z})`
export const sub = (id: string, type: string, values: Values = {}) =>
  `[sub_resource type="${type}" id="${id}"]\n${lines(values).join('')}`

/** `path` is `.` for the root. `kind` is a type, or a file to instance, or empty for an override. */
export function node(path: string, kind: string, values: Values = {}) {
  const names = path.split('/')
  const name = path === '.' ? 'Root' : names.pop()
  const parent = path === '.' ? '' : ` parent="${names.join('/') || '.'}"`
  const what = kind.includes('.') ? ` instance=${ext(kind)}` : kind && ` type="${kind}"`
  return `[node name="${name}"${parent}${what}]\n${lines(values).join('')}`
}

export const ROOT = node('.', 'Node3D')
export const BOX = sub('box', 'BoxMesh')
export const box = (path: string, values: Values = {}) =>
  node(path, 'MeshInstance3D', { mesh: 'SubResource("box")', ...values })

function withExternals(heading: string, body: string) {
  const paths = new Set(Array.from(body.matchAll(/ExtResource\("(.*?)"\)/g), ([, path]) => path))
  return [heading, ...[...paths].map((path) => `[ext_resource path="res://${path}" id="${path}"]`), body].join('\n\n')
}

export const scene = (...sections: string[]) => withExternals('[gd_scene format=3]', [BOX, ...sections].join('\n'))
export const resource = (type: string, values: Values) =>
  withExternals(`[gd_resource type="${type}" format=3]`, `[resource]\n${lines(values).join('')}`)
export const importFile = (values: Values) => `[remap]\n\nimporter="scene"\n\n[params]\n\n${lines(values).join('')}`

/** Reads `main.tscn`. */
export async function readLevelAt(root: string) {
  const [files, notDrawn] = [new FileSet(), new NotDrawn()]
  const level = await godotReader.read({ path: `${root}/main.tscn`, root, files, notDrawn, onProgress: () => {} })
  if (!('model' in level)) throw new Error('This is a 2D scene')
  const { nodes, parts, materials } = level.model
  const byId = <Value>(valueOf: (each: (typeof nodes)[number]) => Value) =>
    Object.fromEntries(nodes.map((each) => [each.id, valueOf(each)]))
  return {
    ...level,
    files,
    places: byId(({ worldFromObject }) => [...worldFromObject.subarray(12, 15)].map((value) => +value.toFixed(4) + 0)),
    flags: byId(({ flags }) => flags!),
    materials: byId((each) => materials[parts[each.parts[0]].material]),
    notDrawn: notDrawn.findings('').map(({ message }) => message.replace(/\. [^.]*\.$/, '')),
  }
}

export const readLevel = (files: Files) =>
  readLevelAt(folderWith({ 'project.godot': 'config_version=5\n', ...files })())
