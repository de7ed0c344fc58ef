precision mediump float;
uniform mediump sampler2D atlas;
uniform vec3 shadowColor;
uniform float shadowOpacity;
uniform float passShare;
varying highp vec2 v_uv;
varying float v_fade;

// Passes blend over one another, so each takes the root that makes all of them together as dark as one shadow.
float passAlpha(float shadowAlpha) {
#ifdef SOFT
  return 1.0 - pow(max(1.0 - shadowAlpha, 1.0 / 512.0), passShare);
#else
  return shadowAlpha;
#endif
}

void main() {
  float alpha = passAlpha(texture2D(atlas, v_uv).a * shadowOpacity * v_fade);
  gl_FragColor = vec4(shadowColor * alpha, alpha);
}
