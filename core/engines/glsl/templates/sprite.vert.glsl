// Shadowbench {{id}}. quads.js makes these attributes.
attribute highp vec2 position;
attribute highp vec4 uvs;
attribute mediump vec4 color;
{{?isShared}}attribute highp vec4 box;
uniform highp mat4 clipFromScreen;
varying highp vec2 uv;
varying mediump vec4 tint;
{{?isBehind}}varying mediump float isShadow;
{{!isBehind}}varying highp vec2 shadowUv;
{{?isShared}}varying highp vec2 boxMin;
{{?isShared}}varying highp vec2 boxMax;

void main() {
  gl_Position = clipFromScreen * vec4(position, 0.0, 1.0);
  uv = uvs.xy;
  tint = color;
{{?isBehind}}  isShadow = uvs.z;
{{!isBehind}}  shadowUv = uvs.zw;
{{?isShared}}  boxMin = box.xy;
{{?isShared}}  boxMax = box.zw;
}
