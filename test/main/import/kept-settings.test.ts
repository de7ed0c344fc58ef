import { writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { getParam, setParams } from '../../../core/preset/params.ts'
import { tierParams } from '../../../core/run/cases.ts'
import type { Project } from '../../../core/run/frame-planner.ts'
import { lastSettingsOf, withLastSettings, withNewArt } from '../../../core/run/kept-settings.ts'
import { openProject } from '../../../main/import/project.ts'
import { folderWith } from '../../support/fixtures.ts'
import { LEVEL_PROJECT, projectText } from '../../support/level-project.ts'

function twoProjects() {
  const copy = Object.entries(LEVEL_PROJECT).map(([name, text]) => [name.replace('game', 'other'), text])
  const at = folderWith({ ...LEVEL_PROJECT, ...(Object.fromEntries(copy) as object) })
  const request = { folder: at(), appFolder: 'presets' }
  return {
    at,
    open: (input: string) => openProject({ ...request, inputs: [input] }),
    reopen: ({ preset }: Project) => openProject({ ...request, inputs: [], preset }),
  }
}

const edited = (project: Project, patch: Record<string, unknown>) => ({
  ...project,
  preset: setParams(project.preset, patch),
})

const EDITS = { 'objects.Crate0.casts': false, 'camera.yaw': 10, 'lights.Sun.casts': false }

test("another project's level of the same name opens as it does alone", async () => {
  const { open } = twoProjects()
  const first = edited(await open('game'), {
    ...EDITS,
    'quality.mapSize': 4096,
    'quality.bias': 3,
    'phone.renderScale': 0.5,
    screen: [1080, 1920],
  })
  const alone = await open('other')
  expect(tierParams(withLastSettings(alone, lastSettingsOf(first)).preset)).toEqual(tierParams(alone.preset))
})

test("what one level's files set does not pass to a level whose files are silent", async () => {
  const { open } = twoProjects()
  const first = edited(await open('game'), { 'blob.size': 2 })
  const silent = { ...(await open('other')), level: { engine: first.level!.engine, params: {} } }
  const { preset } = withLastSettings(silent, lastSettingsOf(first))
  expect(getParam(preset, 'ambient')).not.toBe(getParam(first.preset, 'ambient'))
  expect(getParam(preset, 'blob.size')).toBe(2)
})

test('the same level keeps its edits when it is opened again', async () => {
  const { open } = twoProjects()
  const { preset } = withLastSettings(await open('game'), lastSettingsOf(edited(await open('game'), EDITS)))
  for (const [path, value] of Object.entries(EDITS)) expect(getParam(preset, path)).toBe(value)
})

test('a level that is read again brings its new colours, except one that the user has set', async () => {
  const { at, open, reopen } = twoProjects()
  const before = edited(await open('game'), { ambient: '#123456' })
  const red = 'environment/defaults/default_clear_color=Color(1, 0, 0, 1)\n'
  writeFileSync(at('game/project.godot'), projectText('levels/one.tscn') + red)
  expect(withNewArt(before, await reopen(before)).preset.params).toMatchObject({
    ambient: '#123456',
    background: '#ff0000',
  })
})
