import { rmSync, writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { openProject } from '../../../main/import/project.ts'
import { rebased } from '../../../main/paths.ts'
import { folderWith, picture, pngOf } from '../../support/fixtures.ts'

function workspace() {
  const at = folderWith({
    'hero.png': pngOf(picture('a')),
    'shots/level.png': pngOf(picture('aa')),
    'shots/other.png': pngOf(picture('aaa')),
    'notes.txt': 'no picture',
  })
  const open = (input: string, backdrop?: string) =>
    openProject({ inputs: [input], backdrop, folder: at(), appFolder: 'presets' })
  return { at, open }
}

test('a backdrop is kept by path and hash, and a preset opens whatever becomes of it', async () => {
  const { at, open } = workspace()
  const { preset } = await open('hero.png', 'shots/level.png')
  const saved = rebased(preset, at(), at('shots'))
  expect(saved.backdrop).toEqual({ path: 'level.png', sha256: expect.stringMatching(/^[\da-f]{64}$/) })
  // Commands refuse to overwrite these.
  expect(saved.dependencies).toEqual([saved.backdrop])
  writeFileSync(at('shots/preset.json'), JSON.stringify(saved))
  const reopen = async (named?: string) => {
    const { backdrop, findings } = await open('shots/preset.json', named)
    return [backdrop?.width, ...findings.map(({ code }) => code).filter((code) => /changed|missing/.test(code))]
  }
  expect(await reopen()).toEqual([2])
  expect(await reopen('shots/other.png')).toEqual([3])
  writeFileSync(at('shots/level.png'), pngOf(picture('aaaa')))
  expect(await reopen()).toEqual([4, 'backdrop-changed'])
  rmSync(at('shots/level.png'))
  expect(await reopen()).toEqual([undefined, 'backdrop-missing'])
})

test.each([
  ['hero.png', 'gone.png', /gone.png: there is no such file/],
  ['hero.png', 'notes.txt', /notes.txt: the content is not a PNG/],
  ['garden', 'shots/level.png', /level.png: only sprites/],
])('%s over %s is refused', async (input, backdrop, message) => {
  await expect(workspace().open(input, backdrop)).rejects.toThrow(message)
})
