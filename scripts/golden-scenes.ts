/** The pictures that `test/goldens` keeps, each in a folder named after its built-in preset. */

export const GOLDEN_SCENES = [
  { preset: 'sprites', techniques: ['multi-pass', 'two-draw', 'one-pass'], set: ['count=10'] },
  { preset: 'garden', techniques: ['baked', 'real-time'], set: ['tiles=3'] },
  { preset: 'lights', techniques: ['real-time', 'planar'], set: ['quality.mapSize=1024'] },
]

/** SwiftShader draws the same on every machine. */
export const GOLDEN_ENVIRONMENT = { SHADOWBENCH_ANGLE: 'swiftshader' }

/** The command's arguments that write a scene's pictures into `folder`. */
export function goldenArguments({ preset, techniques, set }: (typeof GOLDEN_SCENES)[number], folder: string): string[] {
  const settings = ['screen=[320,180]', ...set].flatMap((each) => ['--set', each])
  return ['compare', preset, '--technique', techniques.join(), ...settings, '--no-timing', '--frames', folder]
}
