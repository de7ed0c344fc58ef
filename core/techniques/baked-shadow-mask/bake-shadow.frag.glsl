// How much of a mask's texel one view from a light cannot see. 0 is kept for texels that nothing is drawn on.
precision highp float;
uniform highp sampler2D depths;
uniform mat4 depthsFromWorld;
// A lamp's position and 1, or the way to a sun and 0.
uniform vec4 lightPlace;
// x: the width of a texel of `depths`, which for a lamp is that at a metre. y: the lamp's range.
uniform vec2 lightReach;
varying vec3 vWorld;

void main() {
  vec3 across = dFdx(vWorld);
  vec3 down = dFdy(vWorld);
  vec3 toLight = lightPlace.xyz - vWorld * lightPlace.w;
  vec4 clip = depthsFromWorld * vec4(vWorld, 1.0);
  // Another view covers it, or another lamp that shares the channel.
  if (lightPlace.w > 0.0 && (length(toLight) > lightReach.y || max(abs(clip.x), abs(clip.y)) > clip.w)) discard;

  // A texel's width off the surface clears the surface's own depth at any slope.
  vec3 normal = normalize(cross(normalize(across), normalize(down)));
  vec3 offsetPoint = vWorld + normal * sign(dot(normal, toLight)) * lightReach.x * clip.w;
  float hidden = 0.0;
  for (int i = 0; i < 8; i++) {
    // Eight rooks: no two samples share a row or a column.
    vec2 offset = (vec2(float(i), mod(float(i) * 3.0, 8.0)) + 0.5) / 8.0 - 0.5;
    vec4 at = depthsFromWorld * vec4(offsetPoint + across * offset.x + down * offset.y, 1.0);
    vec3 onMap = at.xyz / at.w * 0.5 + 0.5;
    hidden += float(texture2D(depths, onMap.xy).r < min(onMap.z, 1.0) - 2e-7);
  }
  gl_FragColor = vec4(mix(1.0 / 255.0, 1.0, hidden / 8.0));
}
