import { readdirSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { builtInProfiles } from '../../core/cost/profiles.ts'
import { save, type SaveDialogs } from '../../main/api/save.ts'
import { ProfileStore } from '../../main/store/profiles.ts'
import { folderWith } from '../support/fixtures.ts'

const FILES = [
  { name: 'a.txt', content: 'new' },
  { name: 'deep/b.txt', content: 'b' },
]

function dialogsAt(path: string | undefined, mayReplace = false): SaveDialogs {
  const answer = () => Promise.resolve(path)
  return { file: answer, folder: answer, mayReplace: () => Promise.resolve(mayReplace) }
}

test('one file is saved under the name that the user gives, and a cancel saves nothing', async () => {
  const at = folderWith({})
  expect(await save([FILES[0]], 'out', dialogsAt(undefined), [])).toBeNull()
  expect(await save([FILES[0]], 'out', dialogsAt(at('mine.txt')), [])).toBe(at('mine.txt'))
  expect(readdirSync(at())).toEqual(['mine.txt'])
})

test('several files replace nothing without a yes', async () => {
  const at = folderWith({ 'out/a.txt': 'old' })
  expect(await save(FILES, 'out', dialogsAt(at()), [])).toBeNull()
  expect([readdirSync(at('out')), readFileSync(at('out/a.txt'), 'utf8')]).toEqual([['a.txt'], 'old'])
  expect(await save(FILES, 'out', dialogsAt(at(), true), [])).toBe(at('out'))
  expect(FILES.map(({ name }) => readFileSync(at(`out/${name}`), 'utf8'))).toEqual(['new', 'b'])
})

test('an open input is never overwritten, even after a yes', async () => {
  const at = folderWith({ 'out/a.txt': 'art' })
  const inputs = [at('out/a.txt')]
  await expect(save([FILES[0]], 'out', dialogsAt(inputs[0]), inputs)).rejects.toThrow('this is an input')
  await expect(save(FILES, 'out', dialogsAt(at(), true), inputs)).rejects.toThrow('this is an input')
  expect([readdirSync(at('out')), readFileSync(inputs[0], 'utf8')]).toEqual([['a.txt'], 'art'])
})

test("a saved preset names the user's files from its own folder, and leaves those that go with it", async () => {
  const at = folderWith({})
  const preset = { inputs: [{ path: 'art/bean.glb', sha256: '0' }, { path: 'a.txt' }] }
  const files = [FILES[0], { name: 'garden.preset.json', content: JSON.stringify(preset) }]
  await save(files, 'out', dialogsAt(at()), [], at('game'))
  expect(JSON.parse(readFileSync(at('out/garden.preset.json'), 'utf8'))).toEqual({
    inputs: [{ path: '../game/art/bean.glb', sha256: '0' }, { path: 'a.txt' }],
  })
})

test('a name that leaves the folder is refused', async () => {
  const at = folderWith({})
  await expect(save([...FILES, { name: '../c', content: '' }], 'out', dialogsAt(at()), [])).rejects.toThrow(
    'no file name',
  )
  expect(readdirSync(at())).toEqual([])
})

test('profiles that are kept are all there at the next start', () => {
  const folder = folderWith({})('not yet made')
  const store = new ProfileStore(expect.unreachable, folder)
  const some = builtInProfiles.slice(0, 3)
  for (const profile of some) store.keep(profile)
  store.remove(some[1].id)
  expect(new ProfileStore(expect.unreachable, folder).list()).toEqual([some[0], some[2]])
})
