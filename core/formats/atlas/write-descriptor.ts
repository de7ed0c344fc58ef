import { rewriteCocos } from './cocos.ts'
import { rewriteGodot } from './godot.ts'
import { rewriteLibgdx } from './libgdx.ts'
import type { Rewrite } from './rewrite.ts'
import { rewriteStarling } from './starling.ts'
import { rewriteTexturePacker } from './texture-packer.ts'
import { rewriteUnityMeta } from './unity-rewrite.ts'

const WRITERS: Record<string, (text: string, rewrite: Rewrite) => string> = {
  'cocos2d-plist': rewriteCocos,
  'godot-tres': rewriteGodot,
  'libgdx-atlas': rewriteLibgdx,
  'starling-xml': rewriteStarling,
  'unity-meta': rewriteUnityMeta,
}

/** Every other format is a dialect of TexturePacker's JSON. */
export function rewriteDescriptor(format: string, text: string, rewrite: Rewrite): string {
  return (WRITERS[format] ?? rewriteTexturePacker)(text, rewrite)
}
