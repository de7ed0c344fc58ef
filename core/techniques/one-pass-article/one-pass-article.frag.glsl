#extension GL_EXT_shader_texture_lod : require
precision mediump float;
uniform mediump sampler2D atlas;
uniform vec3 shadowColor;
uniform float shadowOpacity;
uniform float level;
varying highp vec2 v_uv;
varying highp vec2 v_shadowUv;
varying float v_fade;
#ifdef TINTED
varying vec3 v_tint;
#endif

// As published, on straight alpha.
vec4 withShadow(vec4 sprite, float casterAlpha, vec3 color, float opacity) {
  return vec4(sprite.rgb + color * (casterAlpha * (1.0 - sprite.a)), max(casterAlpha * opacity, sprite.a));
}

void main() {
  vec4 sprite = texture2D(atlas, v_uv);
  sprite.a *= v_fade;
#ifdef TINTED
  sprite.rgb *= v_tint;
#endif
  float casterAlpha = texture2DLodEXT(atlas, v_shadowUv, level).a;
  gl_FragColor = withShadow(sprite, casterAlpha, shadowColor, shadowOpacity * v_fade);
}
