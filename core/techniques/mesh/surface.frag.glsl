varying vec3 vColor;

#ifdef TEXTURED
uniform sampler2D art;
varying highp vec2 vUv;
#endif

void main() {
  vec3 color = vColor;
#ifdef TEXTURED
  color *= texture2D(art, vUv).rgb;
#endif
#ifdef RECEIVES
  color = shaded(color);
#endif
  gl_FragColor = vec4(color, 1.0);
}
