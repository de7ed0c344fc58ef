/** A small Godot project: a menu that is its main scene, and two levels. */
export const levelText = (splits = 0, crates = 1) => `[gd_scene format=3]
[ext_resource type="PackedScene" path="res://props/crate.tscn" id="1"]
[ext_resource type="PackedScene" path="res://props/gone.tscn" id="2"]
[sub_resource type="PlaneMesh" id="ground"]
size = Vector2(20, 20)
[node name="Level" type="Node3D"]
[node name="Ground" type="MeshInstance3D" parent="."]
mesh = SubResource("ground")
cast_shadow = 0
[node name="Sun" type="DirectionalLight3D" parent="."]
transform = Transform3D(0.8, -0.48, 0.36, 0, 0.6, 0.8, -0.6, -0.64, 0.48, 0, 0, 0)
shadow_enabled = true
directional_shadow_mode = ${splits}
[node name="Camera" type="Camera3D" parent="."]
transform = Transform3D(1, 0, 0, 0, 0.8, 0.6, 0, -0.6, 0.8, 0, 4, 5)
[node name="Sparks" type="GPUParticles3D" parent="."]
[node name="Gone" parent="." instance=ExtResource("2")]
${Array.from(
  { length: crates },
  (_, index) => `[node name="Crate${index}" parent="." instance=ExtResource("1")]
transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, ${2 * index}, 0.5, 0)
`,
).join('')}`

export const projectText = (main: string, mapSize = 256) => `config_version=5

[application]

run/main_scene="res://${main}"

[rendering]

lights_and_shadows/directional_shadow/size.mobile=${mapSize}
`

export const LEVEL_PROJECT = {
  'game/project.godot': projectText('levels/one.tscn'),
  'game/menu.tscn': '[gd_scene format=3]\n[node name="Menu" type="Control"]\n',
  'game/levels/one.tscn': levelText(),
  'game/levels/two.tscn': levelText(1, 3),
  'game/props/crate.tscn': `[gd_scene format=3]
[sub_resource type="BoxMesh" id="box"]
[node name="Crate" type="MeshInstance3D"]
mesh = SubResource("box")
`,
}
