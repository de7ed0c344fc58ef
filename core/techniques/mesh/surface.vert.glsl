attribute mediump vec3 color;
varying mediump vec3 vColor;

#ifdef TEXTURED
attribute vec2 uv;
varying vec2 vUv;
#endif

void main() {
  vec4 world = placeInWorld();
  gl_Position = clipFromWorld * world;
  vColor = color;
#ifdef TEXTURED
  vUv = uv;
#endif
#ifdef RECEIVES
  passShadowCoord(world);
#endif
}
