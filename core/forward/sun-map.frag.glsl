// One view that fills its map. Lookups past its edge clamp to the empty border.
uniform highp vec3 normalOffset$;
varying highp vec3 vMap$;
varying vec3 vNormalOffset$;

highp vec3 onMap$(vec3 normal, vec3 toLight) {
#ifdef LIT
  return vMap$ + facing(vNormalOffset$) * normalOffset$;
#else
  return vMap$;
#endif
}
