precision mediump float;
uniform mediump sampler2D atlas;
uniform vec3 shadowColor;
uniform float shadowOpacity;
uniform float passShare;
varying highp vec2 v_uv;
varying float v_fade;

// The transmittances of N blended passes multiply, so each takes the Nth root to make one shadow's opacity in all.
float passAlpha(float shadowAlpha, float share) {
  return 1.0 - pow(max(1.0 - shadowAlpha, 1.0 / 512.0), share);
}

void main() {
  float alpha = texture2D(atlas, v_uv).a * shadowOpacity * v_fade;
#ifdef SOFT
  alpha = passAlpha(alpha, passShare);
#endif
  gl_FragColor = vec4(shadowColor * alpha, alpha);
}
