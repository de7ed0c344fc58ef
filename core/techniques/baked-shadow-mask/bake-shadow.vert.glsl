// Rasterises a receiver in lightmap space, where its UV charts lie on the mask.
attribute vec2 maskTexel;
uniform vec2 maskCorner;
uniform float uvPerMaskTexel;
varying vec3 vWorld;

void main() {
  vWorld = placeInWorld().xyz;
  gl_Position = vec4((maskTexel + maskCorner) * uvPerMaskTexel * 2.0 - 1.0, 0.0, 1.0);
}
