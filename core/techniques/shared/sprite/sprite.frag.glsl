precision mediump float;
uniform mediump sampler2D atlas;
varying highp vec2 v_uv;
varying float v_fade;
#ifdef TINTED
varying vec3 v_tint;
#endif

void main() {
#ifdef STRAIGHT
  gl_FragColor = texture2D(atlas, v_uv) * vec4(1.0, 1.0, 1.0, v_fade);
#else
  gl_FragColor = texture2D(atlas, v_uv) * v_fade;
#endif
#ifdef TINTED
  gl_FragColor.rgb *= v_tint;
#endif
}
