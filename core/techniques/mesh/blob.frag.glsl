// What is blended onto the ground outside a shadow, and in full shadow.
uniform vec4 clearInk;
uniform vec4 shadowInk;
varying vec3 vSpot;

void main() {
  float cover = 1.0 - smoothstep(0.15, 1.0, dot(vSpot.xy, vSpot.xy));
  gl_FragColor = mix(clearInk, shadowInk, cover * vSpot.z);
}
