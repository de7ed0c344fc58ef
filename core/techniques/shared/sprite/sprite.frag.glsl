precision mediump float;
uniform mediump sampler2D atlas;
varying highp vec2 v_uv;
varying float v_fade;
#ifdef TINTED
varying vec3 v_tint;
#endif

void main() {
  gl_FragColor = texture2D(atlas, v_uv) * v_fade;
#ifdef TINTED
  gl_FragColor.rgb *= v_tint;
#endif
}
