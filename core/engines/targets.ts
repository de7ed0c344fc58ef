/** The targets of `export --target`. They are kept out of `engines.ts`, so that drawing loads no template. */
import { glslTarget } from './glsl/target.ts'
import { godot3Target, godot4Target } from './godot/target.ts'
import type { ExportTarget } from './shared/target.ts'
import { builtInTarget, urpTarget } from './unity/target.ts'
import { unrealTarget } from './unreal/target.ts'

export const TARGETS = {
  'unity-urp': urpTarget,
  'unity-builtin': builtInTarget,
  godot3: godot3Target,
  godot4: godot4Target,
  unreal: unrealTarget,
  glsl: glslTarget,
} satisfies Record<string, ExportTarget>

export type TargetId = keyof typeof TARGETS

export const TARGET_IDS = Object.keys(TARGETS) as TargetId[]
