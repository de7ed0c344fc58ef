/** Blob and planar shadows for one engine. Both are a colour that is blended onto the ground. */
import { hexOf, workingColor, type Rgb } from '../../base/color.ts'
import { InputError } from '../../base/errors.ts'
import { threeDigits } from '../../base/units.ts'
import glslFragment from '../../engines/glsl/templates/decal.frag.glsl?raw'
import glslVertex from '../../engines/glsl/templates/decal.vert.glsl?raw'
import godotShader from '../../engines/godot/templates/blob.gdshader?raw'
import { decimal, decimals, filled, functionOf, inLanguage } from '../../engines/shared/code.ts'
import { MIDDLE_GREY, rgbaOf, spaceNotes, type Ink } from '../../engines/shared/shadow-tint.ts'
import { targetTitle, writtenFor, type Bundle, type ExportTarget, type Writers } from '../../engines/shared/target.ts'
import { unityNotes, unityValues } from '../../engines/unity/shader-values.ts'
import unityShader from '../../engines/unity/templates/decal.shader?raw'
import { customNode } from '../../engines/unreal/custom-node.ts'
import { stageOf, type Project } from '../../run/frame-planner.ts'
import type { MeshScene } from '../../scene/mesh-scene.ts'
import blobShader from '../../techniques/blob/blob.frag.glsl?raw'
import { LOWEST_SUN, planeHeightOf } from '../../techniques/planar/planar.ts'
import { inkOf } from '../../techniques/shared/mesh/decal-tint.ts'

interface Decal {
  id: 'blob' | 'planar'
  ink: Ink
  /** Of the plane, for `planar`. */
  groundHeight: number
}

const COVER = functionOf(blobShader, 'blobCover')

/** The preview may multiply, which not every engine's renderer does rightly. This colour does the same to a middle grey. */
function blendedInk(scene: MeshScene): Ink {
  const { blend, uniforms } = inkOf(scene)
  const [red, green, blue, alpha] = uniforms.shadowInk as number[]
  const space = scene.view.colorSpace
  const [grey] = workingColor(MIDDLE_GREY, space)
  const opacity = blend === 'multiply' ? 1 - Math.min(red, green, blue) : alpha
  const added = [red, green, blue].map((value) => (blend === 'multiply' ? grey * (value - 1 + opacity) : value))
  const color = hexOf(added.map((value) => value / (opacity || 1)) as Rgb, space)
  return { color, opacity: threeDigits(opacity), space, ground: MIDDLE_GREY }
}

function valuesOf({ id, groundHeight }: Decal): Record<string, string | boolean> {
  return { id, isBlob: id === 'blob', groundHeight: decimal(groundHeight), lowestSun: decimal(LOWEST_SUN) }
}

function unity(decal: Decal, isUrp: boolean): Bundle {
  const isBlob = decal.id === 'blob'
  const shaderName = isBlob ? 'Blob' : 'Planar'
  const values = {
    ...valuesOf(decal),
    ...unityValues(isUrp, decal.ink),
    shaderName,
    functions: inLanguage('hlsl', COVER),
    needsBasePass: !isBlob && !isUrp,
    toLight: isUrp ? '_MainLightPosition' : '_WorldSpaceLightPos0',
  }
  return {
    files: [{ name: `${shaderName}.shader`, content: filled(unityShader, values) }],
    steps: [
      `Copy this folder into \`Assets\`, and make one material of \`Shadowbench/${shaderName}\`.`,
      isBlob
        ? 'Under each caster, lay a Quad of that material on the ground: turn it 90° about X, and remove its collider.'
        : "Add that material at the end of each caster's Materials. It draws only the last submesh, so a mesh of several needs a second renderer with it in every slot.",
    ],
    notes: unityNotes(isUrp, decal.ink),
  }
}

function godot(decal: Decal, is4: boolean): Bundle {
  const name = `blob.${is4 ? 'gdshader' : 'shader'}`
  const values = { functions: inLanguage('godot', COVER), shadowColor: decimals(rgbaOf(decal.ink, 'linear')) }
  return {
    files: [{ name, content: filled(godotShader, values) }],
    steps: [
      `Copy this folder into the project, and save one ShaderMaterial of \`${name}\`.`,
      'Under each caster, lay a PlaneMesh of that material a centimetre over the ground. For many, use one MultiMesh, which is one draw.',
    ],
    notes: spaceNotes(decal.ink, 'linear', "Godot's 3D renderer"),
  }
}

function unreal({ ink }: Decal): Bundle {
  const color = `vec4 shadowColor = vec4(${decimals(rgbaOf(ink, 'linear'))});`
  const body = [color, 'return vec4(shadowColor.rgb, shadowColor.a * blobCover(2.0 * TexCoord - 1.0));']
  return {
    files: [{ name: 'custom-node.hlsl', content: customNode('blob', [COVER], body) }],
    steps: [
      'In an Unlit, Translucent material, add a Custom node of `custom-node.hlsl` (CMOT Float 4) with the input below.',
      'Wire its RGB to Emissive Color and its A to Opacity, each through a Component Mask.',
      'Under each caster, lay a Plane of that material a centimetre over the ground. For many, use one Instanced Static Mesh, which is one draw.',
    ],
    tables: {
      Inputs: [
        ['Input', 'Node'],
        ['`TexCoord`', 'Texture Coordinate 0'],
      ],
    },
    notes: spaceNotes(ink, 'linear', 'Unreal'),
  }
}

function glsl(decal: Decal): Bundle {
  const { id, ink } = decal
  const values = { ...valuesOf(decal), functions: COVER, shadowColor: decimals(rgbaOf(ink, ink.space)) }
  return {
    files: [
      { name: `${id}.vert`, content: filled(glslVertex, values) },
      { name: `${id}.frag`, content: filled(glslFragment, values) },
    ],
    steps: [
      id === 'blob'
        ? 'Put a quad on the ground under each caster, all in one mesh, and set `clipFromWorld`.'
        : 'Draw each caster again with `clipFromWorld`, `worldFromObject` and `toLight`. So that a pixel darkens once, use `stencilFunc(NOTEQUAL, 1, 1)` and `stencilOp(KEEP, KEEP, REPLACE)`.',
      'Draw after all that is opaque. Test depth but write none, set `polygonOffset(-1, -8)`, and blend with `ONE, ONE_MINUS_SRC_ALPHA`.',
    ],
    notes: [],
  }
}

const WRITERS: Writers<Decal> = { unity, godot, unreal, glsl }

export function decalBundle(project: Project, target: ExportTarget, id: Decal['id']): Bundle {
  const scene = stageOf(project).scene() as MeshScene
  const groundHeight = id === 'planar' ? planeHeightOf(scene) : 0
  if (groundHeight === undefined) {
    throw new InputError('planar draws no shadow in this scene; `shadowbench doctor --technique planar` says why')
  }
  if (id === 'planar' && /^(godot|unreal)/.test(target)) {
    throw new InputError(
      `"planar" has no export for ${targetTitle(target)}, since it needs a material that writes the stencil; export ` +
        '--technique blob or real-time instead, or --target glsl for the shader to port',
    )
  }
  const bundle = writtenFor(target, WRITERS, { id, ink: blendedInk(scene), groundHeight })
  const { size } = project.preset.params.blob as { size: number }
  const steps = [
    ...bundle.steps,
    ...(id === 'blob'
      ? [`Make each ${size} times as wide as its caster, and keep it on the ground as the caster moves.`]
      : []),
    "Turn off the casters' own shadows.",
  ]
  const difference =
    id === 'blob'
      ? 'The preview also tilts a blob to the ground, and fades it as its caster rises.'
      : "The shadow is not cut at the ground's edge, and a cutout casts as a solid."
  return { ...bundle, steps, notes: [difference, "The colour is the preview's on a middle grey.", ...bundle.notes] }
}
