// Where a vertex is in the world. The picture and the shadow map both use this, so they cannot disagree.
attribute vec3 position;
uniform mat4 worldFromObject;
uniform mat4 clipFromWorld;

#ifdef FOLIAGE
attribute vec4 section;
#endif

vec4 placeInWorld() {
#ifdef FOLIAGE
  float size = clamp((foliage.x - section.w) * foliage.y, 0.0, 1.0);
  vec3 grown = mix(section.xyz, position, size);
  vec4 world = worldFromObject * vec4(grown, 1.0);
  world.xz += swayAt(worldFromObject[3].xz, foliage.z, foliage.w) * grown.y;
  return world;
#else
  return worldFromObject * vec4(position, 1.0);
#endif
}
