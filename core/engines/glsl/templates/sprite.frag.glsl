// Shadowbench {{id}}, in GLSL ES 1.00.
{{?needsLevel}}#extension GL_EXT_shader_texture_lod : require
precision mediump float;
uniform mediump sampler2D atlas;
{{?needsTexel}}uniform highp vec2 texelUv;
const vec4 shadowColor = vec4({{shadowColor}});
{{?needsLevel}}const float level = {{level}};
varying highp vec2 uv;
varying vec4 tint;
{{?isBehind}}varying float isShadow;
{{!isBehind}}varying highp vec2 shadowUv;
{{?isShared}}varying highp vec2 boxMin;
{{?isShared}}varying highp vec2 boxMax;

{{functions}}

void main() {
  {{body}}
  gl_FragColor = color;
}
