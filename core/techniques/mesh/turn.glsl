// The cosine and sine of the plants' rotation.
uniform highp vec2 turn;

// From a point on the ground, in UVs from the tile's centre, to where the mask holds it.
highp vec2 maskUvAt(highp vec2 point, highp vec2 cosSin) {
  return vec2(cosSin.x * point.x - cosSin.y * point.y, cosSin.y * point.x + cosSin.x * point.y) + 0.5;
}
