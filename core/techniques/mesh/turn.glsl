// The cosine and sine of the plants' rotation.
uniform highp vec2 turn;

// From a point on the ground, in UVs from the tile's centre, to where the mask holds it.
highp vec2 maskUvAt(highp vec2 fromCenter) {
  return vec2(turn.x * fromCenter.x - turn.y * fromCenter.y, turn.y * fromCenter.x + turn.x * fromCenter.y) + 0.5;
}
