#extension GL_EXT_shader_texture_lod : require
precision mediump float;
uniform mediump sampler2D atlas;
uniform vec4 shadowTint;
uniform float level;
varying highp vec2 v_uv;
varying highp vec2 v_shadowUv;
varying float v_fade;
#ifdef TINTED
varying vec3 v_tint;
#endif

// "Over", with every colour premultiplied.
vec4 overShadow(vec4 sprite, float casterAlpha, vec4 tint) {
  return sprite + tint * (casterAlpha * (1.0 - sprite.a));
}

void main() {
  vec4 sprite = texture2D(atlas, v_uv) * v_fade;
#ifdef TINTED
  sprite.rgb *= v_tint;
#endif
  float casterAlpha = texture2DLodEXT(atlas, v_shadowUv, level).a * v_fade;
  gl_FragColor = overShadow(sprite, casterAlpha, shadowTint);
}
