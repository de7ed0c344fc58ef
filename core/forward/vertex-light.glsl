// w is 0 for a directional light, which does not fall off.
uniform vec4 vertexColor$;
uniform vec4 vertexPosition$;
uniform vec4 vertexCone$;
uniform float vertexSteepness$;

vec3 vertexLight$(vec3 world, vec3 normal) {
  vec3 toLight = vertexPosition$.xyz - world * vertexPosition$.w;
  float squared = max(dot(toLight, toLight), 1e-12);
  toLight *= inversesqrt(squared);
  float strength = attenuation(min(squared * vertexColor$.w, 1.0), vertexSteepness$, toLight, vertexCone$);
  return vertexColor$.rgb * (clamp(dot(normal, toLight), 0.0, 1.0) * strength);
}
