/** Exports for Godot 3 and Godot 4, which share their templates. */
import type { Engine } from '../shared/engine.ts'
import type { SettingsWriter } from '../shared/settings-writer.ts'
import { onOff, type ExportTarget, type TextureNeeds } from '../shared/target.ts'
import { godotDecal } from './decal.ts'
import { godot3, godot4 } from './godot.ts'
import { godotGround } from './ground.ts'
import { godotSprite } from './sprite.ts'
import { godot3Writer, godot4Writer } from './write-settings.ts'

function processSettings({ spreadsColor }: TextureNeeds): string[][] {
  return [
    ['Process > Fix Alpha Border', onOff(spreadsColor)],
    ['Process > Premult Alpha', 'Off'],
  ]
}

function targetFor(engine: Engine, writer: SettingsWriter): Omit<ExportTarget, 'importSettings' | 'howToBake'> {
  const is4 = engine === godot4
  return {
    title: engine.title,
    settings: { engine, writer },
    sprite: (recipe) => godotSprite(recipe, is4),
    batchesCopies: true,
    drawsOutlines: false,
    ground: (recipe) => godotGround(recipe, is4),
    decal: (recipe) => godotDecal(recipe, is4),
    hasStencil: false,
  }
}

export const godot3Target: ExportTarget = {
  ...targetFor(godot3, godot3Writer),
  importSettings: (needs) => [
    ...processSettings(needs),
    ['Flags > Mipmaps', onOff(needs.mipmaps)],
    ['Flags > Filter', onOff(needs.filter !== 'nearest')],
    ['Flags > Repeat', 'Disabled'],
  ],
  howToBake:
    "give the scenery a UV2 and Use In Baked Light, set the lights' Bake Mode to All, and bake a BakedLightmap",
}

export const godot4Target: ExportTarget = {
  ...targetFor(godot4, godot4Writer),
  importSettings: (needs) => [
    ...processSettings(needs),
    ['Mipmaps > Generate', onOff(needs.mipmaps)],
    ...(needs.isMask
      ? []
      : [
          [
            'Texture > Filter, on the node',
            (needs.filter === 'nearest' ? 'Nearest' : 'Linear') + (needs.mipmaps ? ' Mipmap' : ''),
          ],
        ]),
  ],
  howToBake: "import the scenery with Static Lightmaps, set the lights' Bake Mode to Static, and bake a LightmapGI",
}
