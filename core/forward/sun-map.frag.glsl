// One view that fills its map. Lookups past its edge clamp to the empty border.
uniform highp vec3 lift$;
varying highp vec3 vMap$;
varying vec3 vLift$;

highp vec3 onMap$(vec3 normal, vec3 toLight) {
#ifdef LIT
  return vMap$ + facing(vLift$) * lift$;
#else
  return vMap$;
#endif
}
