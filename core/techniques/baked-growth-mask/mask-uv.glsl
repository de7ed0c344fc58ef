// The cosine and sine of the plants' rotation.
uniform highp vec2 turn;

// Rotates a ground position, in UVs relative to the tile's centre, into the mask's UVs.
highp vec2 maskUvAt(highp vec2 at, highp vec2 cosSin) {
  return vec2(cosSin.x * at.x - cosSin.y * at.y, cosSin.y * at.x + cosSin.x * at.y) + 0.5;
}
