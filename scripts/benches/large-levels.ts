/** Godot and Unity projects of any size, as files by path. Half of the objects are instances with overrides. */
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'

export interface GeneratedProject {
  scene: string
  files: Record<string, string>
}

const PREFABS = 50
const MATERIALS = 20
const SPACING_METRES = 3
const FILES_A_FOLDER = 50

/** Returns the scene's path. */
export function writeProject(folder: string, { scene, files }: GeneratedProject): string {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), text)
  }
  return join(folder, scene)
}

const lines = (count: number, line: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => line(index)).join('\n')

function placeOf(index: number, count: number): [x: number, z: number] {
  const columns = Math.ceil(Math.sqrt(count))
  return [SPACING_METRES * ((index % columns) - columns / 2), -SPACING_METRES * Math.floor(index / columns)]
}

function filesFrom(count: number, file: (index: number) => [string, string][]): Record<string, string> {
  return Object.fromEntries(Array.from({ length: count }, (_, index) => file(index)).flat())
}

/** `unrelated` is the number of assets that the level does not use. */
export function godotProject(objects: number, unrelated: number): GeneratedProject {
  const prefab = (index: number): string => `[gd_scene format=3]
[sub_resource type="StandardMaterial3D" id="paint"]
albedo_color = Color(${index / PREFABS}, 0.5, 0.2, 1)
[sub_resource type="CylinderMesh" id="mesh"]
material = SubResource("paint")
radial_segments = 12
rings = 1
[node name="Post" type="StaticBody3D"]
[node name="Mesh" type="MeshInstance3D" parent="."]
transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 0)
mesh = SubResource("mesh")
`
  const node = (index: number): string => {
    const [x, z] = placeOf(index, objects)
    const transform = `transform = Transform3D(0.866025, 0, 0.5, 0, 1, 0, -0.5, 0, 0.866025, ${x}, 0.5, ${z})`
    return index % 2 === 0
      ? `[node name="Box${index}" type="MeshInstance3D" parent="."]\n${transform}\nmesh = SubResource("box")\n`
      : `[node name="Post${index}" parent="." instance=ExtResource("${index % PREFABS}")]\n${transform}\n\n` +
          `[node name="Mesh" parent="Post${index}" index="0"]\ncast_shadow = ${index % 8 === 1 ? 0 : 1}\n`
  }
  const level = `[gd_scene format=3]
${lines(PREFABS, (index) => `[ext_resource type="PackedScene" path="res://props/post${index}.tscn" id="${index}"]`)}
[sub_resource type="BoxMesh" id="box"]
[sub_resource type="PlaneMesh" id="ground"]
size = Vector2(1000, 1000)
[node name="Level" type="Node3D"]
[node name="Ground" type="MeshInstance3D" parent="."]
mesh = SubResource("ground")
[node name="Sun" type="DirectionalLight3D" parent="."]
transform = Transform3D(0.8, -0.48, 0.36, 0, 0.6, 0.8, -0.6, -0.64, 0.48, 0, 0, 0)
shadow_enabled = true
[node name="Camera" type="Camera3D" parent="."]
transform = Transform3D(1, 0, 0, 0, 0.8, 0.6, 0, -0.6, 0.8, 0, 12, 5)
${lines(objects - 1, node)}`
  const files = {
    'project.godot': 'config_version=5\n\n[application]\n\nrun/main_scene="res://level.tscn"\n',
    'level.tscn': level,
    ...filesFrom(PREFABS, (index) => [[`props/post${index}.tscn`, prefab(index)]]),
    ...filesFrom(unrelated, (index) => {
      const path = `other/${Math.floor(index / FILES_A_FOLDER)}/${index}.${['png', 'ogg', 'tres'][index % 3]}`
      return [
        [path, 'unused'],
        [`${path}.import`, `[remap]\nuid="uid://u${index}"\n`],
      ]
    }),
  }
  return { scene: 'level.tscn', files }
}

const UNITY_HEADER = '%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n'
const NO_SOURCE =
  '  m_ObjectHideFlags: 0\n  m_CorrespondingSourceObject: {fileID: 0}\n  m_PrefabInstance: {fileID: 0}\n' +
  '  m_PrefabAsset: {fileID: 0}'
/** What Unity writes for every renderer, and so what a reader has to get through. */
const RENDERER_FIELDS = (
  'Enabled CastShadows ReceiveShadows DynamicOccludee MotionVectors LightProbeUsage ReflectionProbeUsage ' +
  'RayTracingMode RayTraceProcedural RenderingLayerMask RendererPriority ScaleInLightmap ReceiveGI PreserveUVs ' +
  'IgnoreNormalsForChartDetection ImportantGI StitchLightmapSeams SelectedEditorRenderState MinimumChartSize ' +
  'AutoUVMaxDistance AutoUVMaxAngle SortingLayerID SortingLayer SortingOrder'
)
  .split(' ')
  .map((field) => `  m_${field}: 1`)
  .join('\n')

const guidOf = (kind: number, index: number): string => `${kind}a${index.toString(16).padStart(30, 'b')}`

/** `components` holds each one's class id, class name and fields. Their ids follow `id`, which is the object's. */
function gameObject(id: number, name: string, place: string, components: [number, string, string][]): string {
  const all: typeof components = [
    [4, 'Transform', `${place}\n  m_Children: []\n  m_Father: {fileID: 0}`],
    ...components,
  ]
  const own = all.map(
    ([classId, type, fields], k) =>
      `--- !u!${classId} &${id + k + 1}\n${type}:\n${NO_SOURCE}\n  m_GameObject: {fileID: ${id}}\n${fields}`,
  )
  return `--- !u!1 &${id}\nGameObject:\n${NO_SOURCE}\n  serializedVersion: 6\n  m_Component:
${lines(all.length, (k) => `  - component: {fileID: ${id + k + 1}}`)}
  m_Layer: 0\n  m_Name: ${name}\n  m_TagString: Untagged\n  m_StaticEditorFlags: 2147483647\n  m_IsActive: 1
${own.join('\n')}`
}

function pose(position: number[], rotation = [0, 0, 0, 1], scale = 1): string {
  const vector = (values: number[]): string => `{${values.map((value, k) => `${'xyzw'[k]}: ${value}`).join(', ')}}`
  return `  m_LocalRotation: ${vector(rotation)}\n  m_LocalPosition: ${vector(position)}\n  m_LocalScale: ${vector([scale, scale, scale])}`
}

function builtInShape(id: number, name: string, place: string, mesh: number, material: number): string {
  const paint = `  m_Materials:\n  - {fileID: 2100000, guid: ${guidOf(1, material)}, type: 2}`
  return gameObject(id, name, place, [
    [33, 'MeshFilter', `  m_Mesh: {fileID: ${mesh}, guid: 0000000000000000e000000000000000, type: 0}`],
    [23, 'MeshRenderer', `${RENDERER_FIELDS}\n${paint}`],
  ])
}

export function unityProject(objects: number, unrelated: number): GeneratedProject {
  const [cube, cylinder, plane] = [10_202, 10_206, 10_209]
  const withMeta = (path: string, text: string, guid: string): [string, string][] => [
    [`Assets/${path}`, text],
    [`Assets/${path}.meta`, `fileFormatVersion: 2\nguid: ${guid}\n`],
  ]
  const object = (index: number): string => {
    const [[x, z], id, guid] = [placeOf(index, objects), 100 + 10 * index, guidOf(2, index % PREFABS)]
    if (index % 2 === 0) return builtInShape(id, `Box ${index}`, pose([x, 0.5, -z]), cube, index % MATERIALS)
    const turn = ['x', 'y', 'z'].flatMap((axis) => [`m_LocalRotation.${axis}`, `m_LocalEulerAnglesHint.${axis}`])
    const changes = [
      [1, 'm_Name', `Post ${index}`],
      [2, 'm_LocalPosition.x', x],
      [2, 'm_LocalPosition.y', 1],
      [2, 'm_LocalPosition.z', -z],
      [2, 'm_LocalRotation.w', 1],
      ...turn.map((path) => [2, path, 0]),
      [4, 'm_CastShadows', index % 8 === 1 ? 0 : 1],
    ].map(
      ([target, path, value]) =>
        `    - target: {fileID: ${target}, guid: ${guid}, type: 3}\n      propertyPath: ${path}\n` +
        `      value: ${value}\n      objectReference: {fileID: 0}`,
    )
    return `--- !u!1001 &${id}\nPrefabInstance:\n  serializedVersion: 2\n  m_Modification:
    m_TransformParent: {fileID: 0}\n    m_Modifications:\n${changes.join('\n')}\n    m_RemovedComponents: []
  m_SourcePrefab: {fileID: 100100000, guid: ${guid}, type: 3}`
  }
  const sun = '  m_Enabled: 1\n  m_Type: 1\n  m_Intensity: 1\n  m_Lightmapping: 4\n  m_Shadows:\n    m_Type: 2'
  const level = [
    builtInShape(10, 'Ground', pose([0, 0, 0], undefined, 100), plane, 0),
    gameObject(20, 'Sun', pose([0, 0, 0], [0.408, -0.235, 0.109, 0.875]), [[108, 'Light', sun]]),
    gameObject(30, 'Camera', pose([0, 12, -5], [0.316, 0, 0, 0.949]), [[20, 'Camera', '  m_Enabled: 1']]),
    lines(objects - 1, object),
  ]
  const material = (index: number): string => `${UNITY_HEADER}--- !u!21 &2100000\nMaterial:\n  m_Name: paint ${index}
  m_Shader: {fileID: 46, guid: 0000000000000000f000000000000000, type: 0}\n  m_SavedProperties:\n    m_Colors:
    - _Color: {r: ${index / MATERIALS}, g: 0.5, b: 0.2, a: 1}\n`
  const files = {
    'ProjectSettings/ProjectVersion.txt': 'm_EditorVersion: 2022.3.20f1\n',
    'Assets/Level.unity': `${UNITY_HEADER}${level.join('\n')}\n`,
    ...filesFrom(MATERIALS, (index) => withMeta(`Materials/paint${index}.mat`, material(index), guidOf(1, index))),
    ...filesFrom(PREFABS, (index) => {
      const text = `${UNITY_HEADER}${builtInShape(1, 'Post', pose([0, 0, 0]), cylinder, index % MATERIALS)}\n`
      return withMeta(`Props/post${index}.prefab`, text, guidOf(2, index))
    }),
    ...filesFrom(unrelated, (index) => {
      const extension = ['png', 'wav', 'cs', 'mat', 'prefab'][index % 5]
      return withMeta(`Other/${Math.floor(index / FILES_A_FOLDER)}/${index}.${extension}`, 'unused', guidOf(3, index))
    }),
  }
  return { scene: 'Assets/Level.unity', files }
}
