// The texels of a tile that a filter may be centred on: from xy to zw.
uniform highp vec4 inTile$;
varying highp vec3 vMap$;
varying vec3 vNormalOffset$;

highp vec3 onMap$(vec3 normal, vec3 toLight) {
  highp vec4 scale;
  highp vec4 offset;
  highp vec2 origin;
  pickCascade$(vMap$, scale, offset, origin);
  highp vec3 point = vMap$;
#ifdef LIT
  point += facing(vNormalOffset$) * scale.w;
#endif
  point = point * scale.xyz + offset.xyz;
  return vec3(clamp(point.xy, inTile$.xy, inTile$.zw) + origin, point.z);
}
