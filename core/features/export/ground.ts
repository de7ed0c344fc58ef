/** The baked-plant ground shader for one engine. */
import glslFragment from '../../engines/glsl/templates/ground.frag.glsl?raw'
import glslVertex from '../../engines/glsl/templates/ground.vert.glsl?raw'
import godotShader from '../../engines/godot/templates/ground.gdshader?raw'
import godotScript from '../../engines/godot/templates/growth_tiles.gd?raw'
import { decimal, decimals, filled, inLanguage, type Language } from '../../engines/shared/code.ts'
import { rgbaOf, spaceNotes } from '../../engines/shared/shadow-tint.ts'
import { writtenFor, type Bundle, type ExportTarget, type Writers } from '../../engines/shared/target.ts'
import { unityNotes, unityValues } from '../../engines/unity/shader-values.ts'
import unityScript from '../../engines/unity/templates/GrowthTile.cs?raw'
import unityShader from '../../engines/unity/templates/ground.shader?raw'
import { customNode } from '../../engines/unreal/custom-node.ts'
import type { Project } from '../../run/frame-planner.ts'
import { plantRecipeOf, type PlantRecipe } from '../../techniques/baked-growth-mask/export.ts'
import { quoted } from './readme.ts'
import { textureSettings } from './texture-settings.ts'

function plantValues(recipe: PlantRecipe, language: Language, lookup: string): Record<string, string> {
  return {
    vertexFunctions: inLanguage(language, recipe.vertexFunctions.join('\n\n')),
    vertexBody: inLanguage(language, recipe.vertexBody.join('\n')),
    fragmentFunctions: inLanguage(language, recipe.fragmentFunctions.join('\n\n')),
    fragmentBody: inLanguage(language, recipe.fragmentBody((uv) => `${lookup}, ${uv})`).join('\n')),
    shift: decimals(recipe.crops[0].shift),
    sway: decimal(recipe.scene.foliage.sway),
    growth: decimal(recipe.scene.foliage.growth),
  }
}

function glsl(recipe: PlantRecipe): Bundle {
  const shadowColor = decimals(rgbaOf(recipe.ink, recipe.ink.space))
  const values = { ...plantValues(recipe, 'glsl', 'texture2D(ground'), shadowColor }
  return {
    files: [
      { name: 'ground.vert', content: filled(glslVertex, values) },
      { name: 'ground.frag', content: filled(glslFragment, values) },
    ],
    steps: [
      "Lay the texture with its right along +x and its top along -z, and give each tile's vertices its `tile` attribute.",
      'Draw each crop with its `ground` and `shift`, and with `clipFromWorld` and `seconds`.',
    ],
    notes: [],
  }
}

function unity(recipe: PlantRecipe, isUrp: boolean): Bundle {
  const values = {
    ...plantValues(recipe, 'hlsl', '_MainTex.Sample(sampler_MainTex'),
    ...unityValues(isUrp, recipe.ink),
  }
  return {
    files: [
      { name: 'Ground.shader', content: filled(unityShader, values) },
      { name: 'GrowthTile.cs', content: filled(unityScript, values) },
    ],
    steps: [
      'Copy this folder into `Assets`, and make a material of `Shadowbench/Ground` for each crop, with its texture and Shift.',
      "Lay the texture with its right along +X and its top along +Z. The tile's mesh needs Read/Write, and must not be Static.",
      'Add `GrowthTile` to each tile, and set its `growth` as the plants grow.',
    ],
    notes: [
      ...(isUrp ? ["The shader has no DepthOnly pass, so keep the renderer's Depth Priming off."] : []),
      ...unityNotes(isUrp, recipe.ink),
    ],
  }
}

function godot(recipe: PlantRecipe, is4: boolean): Bundle {
  const values = {
    ...plantValues(recipe, 'godot', 'texture2D(ground'),
    is4,
    shadowColor: decimals(rgbaOf(recipe.ink, 'linear')),
    textureHint: is4 ? 'source_color, filter_linear_mipmap, repeat_disable' : 'hint_albedo',
    matrix: is4 ? 'MODEL_MATRIX' : 'WORLD_MATRIX',
    node: is4 ? 'MultiMeshInstance3D' : 'MultiMeshInstance',
    transform: is4 ? 'Transform3D' : 'Transform',
  }
  const name = `ground.${is4 ? 'gdshader' : 'shader'}`
  return {
    files: [
      { name, content: filled(godotShader, values) },
      { name: 'growth_tiles.gd', content: filled(godotScript, values) },
    ],
    steps: [
      `For each crop, add a ${values.node} with \`growth_tiles.gd\`, and a Material Override of \`${name}\` with its texture and shift.`,
      "Call `lay` with the tile's mesh, whose texture has its right along +X and its top along -Z. Then call `set_tile` whenever a tile changes.",
    ],
    notes: [
      `The colour is for ${is4 ? 'the Forward+ and Mobile renderers' : 'GLES3'}.`,
      ...spaceNotes(recipe.ink, 'linear', "Godot's 3D renderer"),
    ],
  }
}

function unreal(recipe: PlantRecipe): Bundle {
  const vertex = customNode('baked, for each vertex', recipe.vertexFunctions, [
    'vec2 artUv = TexCoord, origin = TilePosition.xy / 100.0, maskUv, ramp;',
    "// Unreal's yaw runs the other way.",
    'vec2 cosSin = vec2(cos(radians(Yaw)), -sin(radians(Yaw)));',
    'float3 shift = Shift;',
    `float growth = Growth, seconds = Seconds, sway = ${decimal(recipe.scene.foliage.sway)};`,
    ...recipe.vertexBody,
    'return float4(maskUv, ramp);',
  ])
  const pixel = customNode('baked, for each pixel', recipe.fragmentFunctions, [
    'vec2 artUv = TexCoord, maskUv = Mask.xy, ramp = Mask.zw;',
    'vec3 tint = GroundColor;',
    'vec4 shadowColor = ShadowColor;',
    ...recipe.fragmentBody((uv) => `Texture2DSample(Ground, GroundSampler, ${uv})`),
    'return shaded;',
  ])
  return {
    files: [
      { name: 'vertex-node.hlsl', content: vertex },
      { name: 'pixel-node.hlsl', content: pixel },
    ],
    steps: [
      'In an Unlit material, add Custom nodes of `vertex-node.hlsl` (CMOT Float 4) and `pixel-node.hlsl` (CMOT Float 3), with the inputs below.',
      'Wire the pixel node to Emissive Color, and make an instance of the material for each crop.',
      'Lay the texture with its right along +X and its top along -Y.',
      "Put a crop's tiles in one Instanced Static Mesh with two custom data floats, and set them with Set Custom Data Value.",
    ],
    tables: {
      Inputs: [
        ['Input', 'Of', 'Node'],
        ['`TexCoord`', 'Both', 'Texture Coordinate 0'],
        ['`TilePosition`', 'Vertex', 'Transform Position of (0, 0, 0), from instance space to world space'],
        ['`Yaw`', 'Vertex', "Per Instance Custom Data 0: the plants' yaw, in degrees"],
        ['`Growth`', 'Vertex', 'Per Instance Custom Data 1'],
        ['`Seconds`', 'Vertex', 'Time'],
        ['`Shift`', 'Vertex', "Vector Parameter: the crop's shift"],
        ['`Mask`', 'Pixel', 'The vertex node, through a Vertex Interpolator'],
        ['`Ground`', 'Pixel', "Texture Object Parameter: the crop's texture"],
        ['`GroundColor`', 'Pixel', 'Vertex Color'],
        ['`ShadowColor`', 'Pixel', `Vector Parameter, as RGBA: ${decimals(rgbaOf(recipe.ink, 'linear'))}`],
      ],
    },
    notes: spaceNotes(recipe.ink, 'linear', 'Unreal'),
  }
}

const WRITERS: Writers<PlantRecipe> = { unity, godot, unreal, glsl }

export function plantBundle(project: Project, target: ExportTarget): Bundle {
  const recipe = plantRecipeOf(project)
  const { scene, crops } = recipe
  const { steps, notes, tables, files } = writtenFor(target, WRITERS, recipe)
  return {
    files,
    steps: [
      'Run `shadowbench bake` on the same inputs, and import its ground textures with the settings below.',
      ...steps,
    ],
    tables: {
      ...tables,
      Crops: [
        ['Crop', 'Shift', 'The texture spans'],
        ...crops.map(({ name, shift, spanMetres }) => [quoted(name), decimals(shift), `${decimal(spanMetres)} m`]),
      ],
      'Import settings': textureSettings(target, { use: 'mask', view: scene.view, filter: crops[0].filter }),
    },
    notes: [
      "The plants' own shader is yours. For the leaves to move with their shadow, add `swayAt` times their height, or set the sway to 0.",
      ...notes,
    ],
  }
}
