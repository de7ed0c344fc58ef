// To texels of the map, whose centres are at whole numbers, and to biased depth from 0 to 1.
uniform mat4 mapFromWorld;
varying vec3 vMapCoord;

void passShadowCoord(vec4 world) {
  vMapCoord = (mapFromWorld * world).xyz;
}
