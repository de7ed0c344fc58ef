{{?isBlob}}// Shadowbench blob. All blobs are one draw, of quads that lie on the ground.
{{!isBlob}}// Shadowbench planar. Flattens a caster onto level ground.
precision highp float;
attribute vec3 position;
uniform mat4 clipFromWorld;
{{?isBlob}}// xy: -1 or 1 at a quad's corners. z: its strength, from 0 to 1.
{{?isBlob}}attribute vec3 spot;
{{?isBlob}}varying mediump vec3 vSpot;
{{!isBlob}}uniform mat4 worldFromObject;
{{!isBlob}}// A unit vector.
{{!isBlob}}uniform vec3 toLight;
{{!isBlob}}const float groundHeight = {{groundHeight}};

void main() {
{{?isBlob}}  vSpot = spot;
{{?isBlob}}  gl_Position = clipFromWorld * vec4(position, 1.0);
{{!isBlob}}  vec3 world = (worldFromObject * vec4(position, 1.0)).xyz;
{{!isBlob}}  world.xz -= toLight.xz * (max(world.y - groundHeight, 0.0) / max(toLight.y, {{lowestSun}}));
{{!isBlob}}  gl_Position = clipFromWorld * vec4(world.x, groundHeight, world.z, 1.0);
}
