/** Shader code for a surface's albedo and alpha: base colour times vertex colour times texture. */
import { perObject } from '../base/cache.ts'
import type { Uniforms } from '../frame/pass.ts'
import type { SceneObject, Surface } from '../scene/mesh-scene.ts'
import albedoFragment from './albedo.frag.glsl?raw'
import albedoVertex from './albedo.vert.glsl?raw'

/** `void passAlbedo()` for the vertex shader and `vec4 albedo()` for the fragment shader. */
export const ALBEDO = { vertex: albedoVertex, fragment: albedoFragment }

export function isBlended({ alpha, shader }: Surface): boolean {
  return alpha === 'blend' || shader === 'particle'
}

/** The surface as a cutout, if its shadow needs an alpha test. */
export const cutoutCaster = perObject((surface: Surface): Surface | null => {
  if (surface.alpha === 'blend' && surface.castsBlended) return { ...surface, alpha: 'cutout' }
  return surface.alpha === 'cutout' ? surface : null
})

export function hasColors({ geometry }: SceneObject): boolean {
  return geometry.mesh.attributes.color !== undefined
}

export function albedoDefines(surface: Surface, colored: boolean): Record<string, boolean> {
  const textured = surface.texture !== undefined
  const cutout = surface.alpha === 'cutout'
  return {
    COLORED: colored,
    TEXTURED: textured,
    HAS_UV: textured,
    CUTOUT: cutout,
    HAS_ALPHA: cutout || isBlended(surface),
  }
}

export function albedoUniforms({ baseColor, cutoff, texture }: Surface): Uniforms {
  return { baseColor, cutoff, ...(texture && { art: texture }) }
}
