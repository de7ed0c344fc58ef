// Shadowbench blob. Draws a soft spot on a PlaneMesh that lies just over the ground.
shader_type spatial;
render_mode unshaded;

{{functions}}

// In linear colour, since Godot 3 does not convert the default of a colour uniform.
uniform vec4 shadowColor = vec4({{shadowColor}});

void fragment() {
  ALBEDO = shadowColor.rgb;
  ALPHA = shadowColor.a * blobCover(2.0 * UV - vec2(1.0));
}
