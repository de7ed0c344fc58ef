precision mediump float;
uniform mediump sampler2D atlas;
uniform vec4 shadowTint;
uniform float strength;
varying highp vec2 v_uv;

vec4 silhouette(vec4 tint, float alpha, float share) {
  return tint * (alpha * share);
}

void main() {
  gl_FragColor = silhouette(shadowTint, texture2D(atlas, v_uv).a, strength);
}
