/** The ground shader of baked plant shadows, for Unreal. */
import { decimal, decimals } from '../shared/code.ts'
import type { GroundRecipe } from '../shared/recipes.ts'
import { rgbaOf, spaceNotes } from '../shared/shadow-tint.ts'
import type { ExportFiles } from '../shared/target.ts'
import { customNode } from './custom-node.ts'

export function unrealGround(recipe: GroundRecipe): ExportFiles {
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
        ['`ShadowColor`', 'Pixel', `Vector Parameter, as RGBA: ${decimals(rgbaOf(recipe.shadowTint, 'linear'))}`],
      ],
    },
    notes: spaceNotes(recipe.shadowTint, 'linear', 'Unreal'),
  }
}
