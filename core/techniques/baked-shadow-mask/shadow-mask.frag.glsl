// One sample serves every light: each has a channel.
#define BEFORE_SHADOWS
uniform sampler2D shadowMask;
varying highp vec2 vMaskUv;
vec4 maskHidden;

void beforeShadows() {
  maskHidden = texture2D(shadowMask, vMaskUv);
}
