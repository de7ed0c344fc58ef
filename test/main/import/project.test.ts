import { writeFileSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { describe, expect, test } from 'vitest'
import { triangleCount } from '../../../core/scene/model.ts'
import { openProject } from '../../../main/import/project.ts'
import { summarize } from '../../../main/import/summary.ts'
import { folderWith, picture, pngOf } from '../../support/fixtures.ts'
import { glb, gltfParts } from '../../support/models.ts'

const { json, binary } = gltfParts({}, 'level.bin')
const GODOT = 'config_version=5\n\n[rendering]\n\nlights_and_shadows/directional_shadow/size.mobile=1024\n'
const FILES = {
  'level/level.gltf': JSON.stringify(json),
  'level/level.bin': binary,
  'props/a.glb': glb(),
  'props/b.glb': glb(),
  'game/project.godot': GODOT,
  'hero.png': pngOf(picture('a')),
  'level.blend': 'BLENDER',
}

function workspace() {
  const at = folderWith(FILES)
  const request = (inputs: string[]) => ({ inputs, folder: at(), appFolder: 'presets' })
  return {
    at,
    open: (...inputs: string[]) => openProject(request(inputs)),
    inspect: (...inputs: string[]) => summarize(request(inputs)),
  }
}

const pathsOf = (refs: { path: string }[]) => refs.map(({ path }) => path)
const codesOf = ({ findings }: { findings: { code: string }[] }) => findings.map(({ code }) => code)

describe('opening', () => {
  test('the built-in sprites are 300, and art of your own keeps the default', async () => {
    const { open } = workspace()
    expect([(await open('sprites')).preset.params.count, (await open('hero.png')).preset.params.count]).toEqual([
      300, 1000,
    ])
  })

  test.each([['level/level.gltf'], ['level'], ['level/level.bin', 'level/level.gltf'], ['lights', 'level']])(
    'a model from %s',
    async (...inputs) => {
      const { preset, model, findings } = await workspace().open(...inputs)
      expect([preset.scene, triangleCount(model!), findings, preset.params.lights]).toEqual(['model', 2, [], {}])
      expect([pathsOf(preset.inputs), pathsOf(preset.dependencies)]).toEqual([
        ['level/level.gltf'],
        ['level/level.bin'],
      ])
    },
  )

  test('a file that came with a model and is not used is named', async () => {
    const { findings } = await workspace().open('props/a.glb', 'hero.png')
    expect(findings).toMatchObject([{ code: 'files-left-out', message: expect.stringContaining('hero.png') }])
  })

  test.each([
    [[], 'model', false],
    [['garden'], 'garden', false],
    [['level'], 'model', true],
  ])('engine settings beside %j become tiers', async (others, scene, hasModel) => {
    const { preset, model } = await workspace().open('game', ...others)
    expect([preset.scene, Boolean(model), preset.tiers[0].patch['quality.engine']]).toEqual([scene, hasModel, 'godot4'])
    expect(pathsOf(preset.dependencies)).toContain('game/project.godot')
  })

  test('a preset that was tuned for one tier keeps to it beside its project', async () => {
    const { at, open } = workspace()
    const profiles = ['Android', 'Tablet'].map(
      (name) => `[${name} DeviceProfile]\n+CVars=r.Shadow.MaxCSMResolution=512\n`,
    )
    writeFileSync(at('DefaultDeviceProfiles.ini'), profiles.join(''))
    const { preset } = await open('DefaultDeviceProfiles.ini')
    const tiersAfter = async (overrides: string[]) => {
      writeFileSync(at('saved.json'), JSON.stringify({ ...preset, tiers: preset.tiers.slice(-1), overrides }))
      return (await open('saved.json', 'DefaultDeviceProfiles.ini')).preset.tiers
    }
    expect(preset.tiers.length).toBeGreaterThan(1)
    expect(await tiersAfter(['quality.mapSize'])).toEqual(preset.tiers.slice(-1))
    expect(await tiersAfter([])).toEqual(preset.tiers)
  })

  test('a saved preset opens as it was, says what has changed, and needs no engine files', async () => {
    const { at, open } = workspace()
    const { preset } = await open('level', 'game')
    writeFileSync(at('saved.json'), JSON.stringify(preset))
    expect(await open('saved.json')).toMatchObject({ preset, findings: [] })
    writeFileSync(at('game/project.godot'), GODOT.replace('1024', '512'))
    writeFileSync(at('level/level.bin'), Buffer.concat([binary, Buffer.alloc(4)]))
    const changed = await open('saved.json')
    expect([codesOf(changed), changed.preset.tiers]).toEqual([['settings-changed', 'art-changed'], preset.tiers])
    expect((await open('saved.json', 'game')).preset.tiers).not.toEqual(preset.tiers)
    await rm(at('game'), { recursive: true })
    expect((await open('saved.json')).preset.tiers).toEqual(preset.tiers)
  })

  test.each([
    ['sprites game', /^game: .* do not apply to sprites/],
    ['hero.png game/project.godot', /^project\.godot: .* do not apply to sprites/],
    ['sprites props/a.glb', /^a\.glb: a model cannot be opened as sprites/],
    ['garden props/a.glb missing.png', /^missing\.png: /],
    ['lights hero.png', /^hero\.png: a 3D scene takes/],
    ['props', /a\.glb, props.b\.glb: one model is opened at a time/],
    ['props/a.glb absent.png', /^absent\.png: there is no such file/],
    ['absent.glb', /^absent\.glb: there is no such file/],
    ['level.blend', /^level\.blend: this format is not read; export/],
  ])('%s is refused', async (inputs, message) => {
    const opening = workspace().open(...inputs.split(' '))
    await expect(opening).rejects.toMatchObject({ name: 'InputError', message: expect.stringMatching(message) })
  })
})

test('inspect counts a model, settings and a preset', async () => {
  const { inspect } = workspace()
  expect(await inspect('props/a.glb')).toMatchObject({ kind: 'model', triangles: 2, lights: 0, size: [1, 1, 0] })
  expect(await inspect('game')).toMatchObject({ kind: 'engine', tiers: 1 })
  expect(await inspect('garden', 'game')).toMatchObject({ kind: 'preset', scene: 'garden', tiers: 1 })
})
