/** What Unity's shaders share. */
import { decimal, decimals } from '../shared/code.ts'
import { opacityIn, rgbaOf, spaceNotes, type ShadowTint } from '../shared/shadow-tint.ts'

/** A project may be in either colour space, so the shader holds the opacity's factor for each. */
export function unityValues(isUrp: boolean, shadowTint: ShadowTint): Record<string, string | boolean> {
  const factor = (space: ShadowTint['space']): string =>
    decimal(shadowTint.opacity === 0 ? 1 : opacityIn(space, shadowTint) / shadowTint.opacity)
  return {
    isUrp,
    program: isUrp ? 'HLSL' : 'CG',
    include: isUrp ? 'Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl' : 'UnityCG.cginc',
    toClip: isUrp ? 'TransformObjectToHClip' : 'UnityObjectToClipPos',
    shadowColor: decimals(rgbaOf(shadowTint, shadowTint.space, 'gamma')),
    opacityFactor: [
      '// Keeps the shadow as dark as it was tuned, in either colour space.',
      '#ifdef UNITY_COLORSPACE_GAMMA',
      `#define OPACITY_FACTOR ${factor('gamma')}`,
      '#else',
      `#define OPACITY_FACTOR ${factor('linear')}`,
      '#endif',
    ].join('\n'),
  }
}

export function unityNotes(isUrp: boolean, shadowTint: ShadowTint): string[] {
  const other = shadowTint.space === 'gamma' ? 'linear' : 'gamma'
  return [
    `To batch, turn on Dynamic Batching in ${isUrp ? 'the URP asset, among its advanced properties' : 'Player settings'}.` +
      (isUrp ? ' The shader stays out of the SRP Batcher, which would keep a draw for each mesh.' : ''),
    ...spaceNotes(shadowTint, other, `A project whose Color Space is ${other}`),
  ]
}
