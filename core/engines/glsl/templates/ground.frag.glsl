// Shadowbench baked plant shadows, in GLSL ES 1.00.
precision mediump float;
uniform sampler2D ground;
const vec4 shadowColor = vec4({{shadowColor}});
varying highp vec2 artUv;
varying highp vec2 maskUv;
varying highp vec2 ramp;
varying vec3 tint;

{{fragmentFunctions}}

void main() {
  {{fragmentBody}}
  gl_FragColor = vec4(shaded, 1.0);
}
