# Shadowbench baked plant shadows. Draws all tiles of one crop at once.
extends {{node}}

func lay(mesh, count):
	multimesh = MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
{{?is4}}	multimesh.use_colors = true
{{?is4}}	multimesh.use_custom_data = true
{{!is4}}	multimesh.custom_data_format = MultiMesh.CUSTOM_DATA_FLOAT
	multimesh.mesh = mesh
	multimesh.instance_count = count

# turn is the plants' rotation.y, and growth runs from 0 to 1.
func set_tile(index, place, turn, growth):
	multimesh.set_instance_transform(index, {{transform}}(Basis(), place))
{{?is4}}	multimesh.set_instance_color(index, Color(1, 1, 1))
	multimesh.set_instance_custom_data(index, Color(cos(turn), sin(turn), growth, 0.0))
