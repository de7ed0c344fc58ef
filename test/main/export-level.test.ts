import { writeFileSync } from 'node:fs'
import { unzipSync } from 'fflate'
import { describe, expect, test } from 'vitest'
import { presetText } from '../../core/preset/file.ts'
import { setParams } from '../../core/preset/params.ts'
import { openProject } from '../../main/import/project.ts'
import { settingsSources } from '../../main/import/settings/sources.ts'
import { packPreset } from '../../main/store/presets-pack.ts'
import { exportedTexts } from '../support/export.ts'
import { folderWith, type Files } from '../support/fixtures.ts'
import { LEVEL_PROJECT, projectText } from '../support/level-project.ts'

function workspace(files: Files = { ...LEVEL_PROJECT, 'other/project.godot': projectText('a.tscn', 4096) }) {
  const at = folderWith(files)
  const open = (...inputs: string[]) => openProject({ inputs, folder: at(), appFolder: 'presets' })
  async function exported(inputs: string[], patch: Record<string, unknown> = {}) {
    const opened = await open(...inputs)
    const preset = setParams(opened.preset, patch)
    return exportedTexts({ ...opened, preset, settings: await settingsSources(preset, at()) }, 'godot4')
  }
  return { at, open, exported }
}

const SMALLER = { 'quality.mapSize': 128 }
const patchIn = (files: Record<string, string>) => Buffer.from(files['project.godot.patch']).toString()

describe("a level's export", () => {
  test('asks for no change to a sun that is priced as it was saved', async () => {
    expect((await workspace().exported(['game'], SMALLER))['README.md']).not.toContain('directional_shadow_mode')
  })

  test("asks for a change to the sun, even when that is to a new sun's value", async () => {
    const readme = (await workspace().exported(['game'], { 'quality.cascades': 4 }))['README.md']
    expect(readme).toContain('| `directional_shadow_mode` | `2` |')
    expect(readme).toContain('- No patch holds directional_shadow_mode')
  })

  test('names the changes to objects and lights that the figures were for', async () => {
    const patch = { 'objects.Crate0.casts': false, 'objects.Ground.moves': true, 'lights.Sun.pitch': 80 }
    expect((await workspace().exported(['game'], patch))['README.md']).toContain(
      'in the scene: `lights.Sun.pitch = 80`, `objects.Crate0.casts = off`.',
    )
  })
})

describe('settings that were named beside a level', () => {
  test('are the ones that are patched', async () => {
    const files = await workspace().exported(['game/levels/one.tscn', 'other'], SMALLER)
    expect(patchIn(files)).toContain('-lights_and_shadows/directional_shadow/size.mobile=4096')
  })

  test('stay with its preset', async () => {
    const { at, open } = workspace()
    const { preset } = await open('game/levels/one.tscn', 'other')
    writeFileSync(at('saved.json'), presetText(preset))
    expect((await open('saved.json')).preset.tiers).toEqual(preset.tiers)
  })
})

describe("a level's bundle", () => {
  test('patches the project that is named beside it', async () => {
    const { at, open, exported } = workspace()
    writeFileSync(at('a.shadowbench'), await packPreset((await open('game')).preset, at()))
    expect(patchIn(await exported(['a.shadowbench', 'game'], SMALLER))).toContain('size.mobile=128')
  })

  test.each(['preset.json', 'art/levels/one.tscn'])(
    'once unpacked and opened by %s, offers no excerpt in place of the whole project.godot',
    async (input) => {
      const { at, open } = workspace()
      const unpacked = workspace(unzipSync(await packPreset((await open('game')).preset, at())))
      const files = await unpacked.exported([input], SMALLER)
      expect(Object.keys(files)).toEqual(['README.md'])
      expect(files['README.md']).not.toContain('cannot express')
    },
  )
})
