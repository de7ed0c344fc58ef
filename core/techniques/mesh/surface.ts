/** What the mesh techniques share: how a surface is drawn, with or without a shadow on it. */
import { mat4 } from 'gl-matrix'
import type { Draw, Material, Program, Uniforms } from '../../render/pass.ts'
import type { Projection } from '../../lighting/sight.ts'
import type { Light, MeshScene, SceneObject, Surface } from '../../scene/mesh-scene.ts'
import foliageSource from './foliage.glsl?raw'
import placeSource from './place.glsl?raw'
import surfaceFragment from './surface.frag.glsl?raw'
import surfaceVertex from './surface.vert.glsl?raw'

/** Positions are highp and colours mediump, unless a shader says otherwise. */
export function programOf(
  name: string,
  defines: Record<string, boolean>,
  vertex: string[],
  fragment: string[],
): Program {
  const header = Object.keys(defines).flatMap((flag) => (defines[flag] ? `#define ${flag}` : []))
  return {
    name,
    vertex: [...header, 'precision highp float;', ...vertex].join('\n'),
    fragment: [...header, 'precision mediump float;', ...fragment].join('\n'),
  }
}

/** Gives a vertex shader `swayAt` and `placeInWorld`. */
export const PLACEMENT = [foliageSource, placeSource]

/** The uniforms of `PLACEMENT`, for a view through this camera. */
export function placementUniforms({ foliage }: MeshScene, camera: Projection): Uniforms {
  return {
    clipFromWorld: mat4.multiply(mat4.create(), camera.clipFromView, camera.viewFromWorld),
    foliage: [foliage.growth, 1 / foliage.sectionSpan, foliage.sway, foliage.phase],
  }
}

export function opaqueMaterial(surface: Surface, program: Program, uniforms: Uniforms): Material {
  return { program, uniforms, blend: 'opaque', depth: 'write', cull: surface.doubleSided ? undefined : 'back' }
}

/** Shader code that puts a shadow on a surface. */
export interface Receiving {
  name: string
  /** Defines `void passShadowCoord(vec4 world)`. */
  vertex: string
  /** Defines `vec3 shaded(vec3 color)`. */
  fragment: string
  uniforms: Uniforms
}

export function surfaceMaterial(scene: MeshScene, surface: Surface, receiving?: Receiving): Material {
  const { texture, foliage } = surface
  const program = programOf(
    [texture ? 'textured' : 'coloured', foliage && 'foliage', receiving?.name].filter(Boolean).join(' '),
    { TEXTURED: texture !== undefined, FOLIAGE: foliage, RECEIVES: receiving !== undefined },
    [...PLACEMENT, receiving?.vertex ?? '', surfaceVertex],
    [receiving?.fragment ?? '', surfaceFragment],
  )
  return opaqueMaterial(surface, program, {
    ...placementUniforms(scene, scene.camera),
    ...(texture && { art: texture }),
    ...receiving?.uniforms,
  })
}

/** Makes one result for each key, however often it is asked for: objects that share a surface share a material. */
export function oncePer<Key, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new Map<Key, Value>()
  return (key) => made.get(key) ?? made.set(key, make(key)).get(key)!
}

export function unshadowedMaterials(scene: MeshScene): (surface: Surface) => Material {
  return oncePer((surface) => surfaceMaterial(scene, surface))
}

export function drawOf({ geometry, worldFromObject }: SceneObject, material: Material, own?: Draw['uniforms']): Draw {
  return { ...geometry, material, uniforms: { worldFromObject, ...own } }
}

/** How far along x and z a shadow falls from its caster, for each metre of height. */
export function shadowSlope({ direction }: Light): [number, number] {
  return [direction[0] / -direction[1], direction[2] / -direction[1]]
}
