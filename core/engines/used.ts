/** Which quality settings an engine reads, so that the window offers no control that does nothing. */
import type { Engine, Quality } from '../params/quality.ts'

const ONLY_IN: Partial<Record<keyof Quality, Engine[]>> = {
  mapSize: ['unity-urp', 'godot3', 'godot4', 'unreal', 'threejs'],
  localMapSize: ['unity-urp', 'godot3', 'godot4', 'threejs'],
  localAtlasSize: ['unity-urp'],
  resolution: ['unity-builtin'],
  depthBits: ['unity-builtin', 'godot4', 'unreal'],
  castingLights: ['unity-urp', 'unity-builtin', 'godot3', 'godot4', 'threejs'],
  videoMiB: ['unity-builtin'],
  renderTextureMiB: ['unity-builtin'],
}

export function usesSetting({ engine, cascades }: Quality, key: keyof Quality): boolean {
  return key === 'splits' ? cascades > 1 : (ONLY_IN[key]?.includes(engine) ?? true)
}
