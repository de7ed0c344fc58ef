// Shadowbench baked plant shadows. All tiles of one crop are one draw.
precision highp float;
attribute vec3 position;
attribute vec2 uv;
attribute vec3 color;
// The tile's centre along x and z, the turn of its plants in radians, and their growth.
attribute vec4 tile;
uniform mat4 clipFromWorld;
uniform vec3 shift;
uniform float seconds;
const float sway = {{sway}};
varying vec2 artUv;
varying vec2 maskUv;
varying vec2 ramp;
varying mediump vec3 tint;

{{vertexFunctions}}

void main() {
  gl_Position = clipFromWorld * vec4(position + vec3(tile.x, 0.0, tile.y), 1.0);
  vec2 origin = tile.xy;
  vec2 cosSin = vec2(cos(tile.z), sin(tile.z));
  float growth = tile.w;
  artUv = uv;
  tint = color;
  {{vertexBody}}
}
