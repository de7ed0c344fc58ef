// Every sprite technique's vertex shader. SHADOW_UV passes on a second set of UVs, SHIFTED offsets the whole draw,
// DEPTH takes each vertex's depth from an attribute, and TINTED passes on a colour.
attribute highp vec2 positionPx;
attribute highp vec2 uv;
attribute mediump float fade;
uniform highp vec2 clipPerPixel;
varying highp vec2 v_uv;
varying mediump float v_fade;

#ifdef SHADOW_UV
attribute highp vec2 shadowUv;
varying highp vec2 v_shadowUv;
#endif
#ifdef SHIFTED
uniform highp vec2 shiftPx;
#endif
#ifdef DEPTH
attribute highp float depth;
#endif
#ifdef TINTED
attribute mediump vec3 spriteTint;
varying mediump vec3 v_tint;
#endif

void main() {
  v_uv = uv;
  v_fade = fade;
#ifdef TINTED
  v_tint = spriteTint;
#endif
#ifdef SHADOW_UV
  v_shadowUv = shadowUv;
#endif
#ifdef SHIFTED
  gl_Position = vec4((positionPx + shiftPx) * clipPerPixel - 1.0, 0.0, 1.0);
#else
  gl_Position = vec4(positionPx * clipPerPixel - 1.0, 0.0, 1.0);
#endif
#ifdef DEPTH
  gl_Position.z = depth;
#endif
}
