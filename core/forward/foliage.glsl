// x: growth. y: 1 / the growth that a section takes. z: sway for each metre of height. w: phase of the sway.
uniform vec4 foliage;

// How far a point one metre high has swayed along x and z. The phase lags across the field, as a gust does.
vec2 swayAt(vec2 originWorld, float sway, float phase) {
  return vec2(0.8, 0.6) * sway * sin(phase - dot(originWorld, vec2(0.55, 0.35)) + vec2(0.0, 1.2));
}
