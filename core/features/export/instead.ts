/** What to do about a technique that has no export. */
import type { ExportTarget } from '../../engines/shared/target.ts'
import type { Preset } from '../../preset/preset.ts'

const UNITY_BAKE =
  'make the scenery Static and the lights Mixed, choose the Lighting Mode Shadowmask, and Generate Lighting'
const ENGINE_BAKES: Record<ExportTarget, string> = {
  'unity-urp': UNITY_BAKE,
  'unity-builtin': UNITY_BAKE,
  godot3: "give the scenery a UV2 and Use In Baked Light, set the lights' Bake Mode to All, and bake a BakedLightmap",
  godot4: "import the scenery with Static Lightmaps, set the lights' Bake Mode to Static, and bake a LightmapGI",
  unreal: 'make the scenery Static and the lights Stationary, and Build Lighting',
  glsl: 'bake a shadow texture over a second UV set in your modelling program, and multiply the light by it',
}

/** `known` are the scene's techniques that have one. */
export function insteadOf(technique: string, known: string[], { scene, params }: Preset, target: ExportTarget): string {
  const bake = (size: unknown): string => `${ENGINE_BAKES[target]}; the preview's mask is ${Number(size)} texels a side`
  if (scene === 'model' && technique === 'baked') {
    return `a model's shadows are baked in the engine, onto its own lightmap UVs: ${bake((params.baked as { size: number }).size)}`
  }
  if (scene === 'sprites' || technique !== 'mixed') return `choose --technique from ${known.join(', ')}`
  const each = `export each technique that its objects name into a folder of its own, with --technique ${known.join(' or ')}`
  return scene === 'garden'
    ? each
    : `${each}. For the baked objects, ${bake((params.mixed as { maskSize: number }).maskSize)}`
}
