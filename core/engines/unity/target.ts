/** Exports for Unity's two pipelines, which share their templates. */
import type { Engine } from '../shared/engine.ts'
import type { SettingsWriter } from '../shared/settings-writer.ts'
import { MASK_SRGB, onOff, type ExportTarget, type TextureNeeds } from '../shared/target.ts'
import { unityBuiltIn } from './built-in.ts'
import { unityDecal } from './decal.ts'
import { unityGround } from './ground.ts'
import { unitySprite } from './sprite.ts'
import { unityUrp } from './urp.ts'
import { builtInWriter, urpWriter } from './write-settings.ts'

function importSettings({ isMask, spreadsColor, mipmaps, filter }: TextureNeeds): string[][] {
  const ofSprites = [
    ['Mesh Type', 'Full Rect'],
    ['Sprite Atlas', 'Tight Packing off; the same mipmaps and filter'],
  ]
  return [
    ['Texture Type', isMask ? 'Default' : 'Sprite (2D and UI)'],
    ['sRGB', isMask ? MASK_SRGB : 'On'],
    ['Alpha Is Transparency', onOff(spreadsColor)],
    ['Generate Mipmaps', onOff(mipmaps)],
    ['Filter Mode', { nearest: 'Point', bilinear: 'Bilinear', trilinear: 'Trilinear' }[filter]],
    ['Wrap Mode', 'Clamp'],
    ...(isMask ? [] : ofSprites),
  ]
}

function targetFor(engine: Engine, writer: SettingsWriter): ExportTarget {
  const isUrp = engine === unityUrp
  return {
    title: engine.title,
    settings: { engine, writer },
    sprite: (recipe) => unitySprite(recipe, isUrp),
    batchesCopies: true,
    drawsOutlines: true,
    ground: (recipe) => unityGround(recipe, isUrp),
    decal: (recipe) => unityDecal(recipe, isUrp),
    hasStencil: true,
    importSettings,
    howToBake:
      'make the scenery Static and the lights Mixed, choose the Lighting Mode Shadowmask, and Generate Lighting',
  }
}

export const urpTarget = targetFor(unityUrp, urpWriter)
export const builtInTarget = targetFor(unityBuiltIn, builtInWriter)
