// What is blended onto the ground outside a shadow, and in full shadow.
uniform vec4 clearInk;
uniform vec4 shadowInk;
varying vec3 vSpot;

float blobCover(vec2 fromMiddle) {
  return 1.0 - smoothstep(0.15, 1.0, dot(fromMiddle, fromMiddle));
}

void main() {
  gl_FragColor = mix(clearInk, shadowInk, blobCover(vSpot.xy) * vSpot.z);
}
