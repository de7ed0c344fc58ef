precision mediump float;
uniform mediump sampler2D atlas;
uniform vec3 shadowColor;
uniform float shadowOpacity;
uniform float passShare;
varying highp vec2 v_uv;
varying float v_fade;

// Passes blend over one another, so each takes the root that makes all of them together as dark as one shadow.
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
