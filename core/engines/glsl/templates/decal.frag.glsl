// Shadowbench {{id}}, in GLSL ES 1.00. The colour that it gives is premultiplied.
precision mediump float;
const vec4 shadowColor = vec4({{shadowColor}});
{{?isBlob}}varying vec3 vSpot;

{{?isBlob}}{{functions}}

void main() {
  gl_FragColor = vec4(shadowColor.rgb, 1.0) * shadowColor.a;
{{?isBlob}}  gl_FragColor *= blobCover(vSpot.xy) * vSpot.z;
}
