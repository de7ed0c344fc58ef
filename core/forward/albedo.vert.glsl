// Passes on the albedo's inputs. Colour and shadow passes share this, so a cutout has the same holes in both.
#ifdef COLORED
#ifdef HAS_ALPHA
attribute mediump vec4 color;
varying mediump vec4 vColor;
#else
attribute mediump vec3 color;
varying mediump vec3 vColor;
#endif
uniform mediump vec4 baseColor;
#endif

#ifdef HAS_UV
attribute vec2 uv;
varying vec2 vUv;
#endif

void passAlbedo() {
#ifdef COLORED
#ifdef HAS_ALPHA
  vColor = color * baseColor;
#else
  vColor = color * baseColor.rgb;
#endif
#endif
#ifdef HAS_UV
  vUv = uv;
#endif
}
