import { cpSync, mkdirSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { defaultPreset } from '../../core/preset/preset.ts'
import { openProject } from '../../main/import/project.ts'
import { withFoldersMasked } from '../../main/masked-paths.ts'
import { reportContent, runFrom } from '../../main/report.ts'
import { folderWith, picture, pngOf } from '../support/fixtures.ts'
import { recordedRun } from '../support/run.ts'

const coin = pngOf(picture('.aa.', 'abba'))
const GAME = 'Alice/Secret Café/game'
const open = (folder: string, ...inputs: string[]) => openProject({ inputs, folder, appFolder: folder })

/** A report of art in the game's folder, written to `out` from there. */
async function reported(input: string, format: 'json' | 'html', isCommand = true) {
  const at = folderWith({ [`${GAME}/art/props/coin.png`]: coin, [`${GAME}/art/props/rare/gem.png`]: coin })
  const { preset } = await open(at(GAME), input)
  const run = runFrom(format, { ...recordedRun(), preset }, at(GAME), at('out'), isCommand ? at(GAME) : undefined)
  const text = (await reportContent(format, { run, name: '', page: '<body></body>' }, expect.unreachable)) as string
  mkdirSync(at('out'))
  writeFileSync(at(`out/report.${format}`), text)
  return { at, text, run, preset }
}

test.each([
  ['html', /^\.\.(\/~\w{3}){3}\/art\/props\/coin\.png$/, false],
  ['json', /^\.\.\/Alice\/Secret Café\/game\/art\/props\/coin\.png$/, true],
] as const)('a %s file names its art as %s, and opens again', async (format, path, namesFolders) => {
  const { at, text, run, preset } = await reported('art/props/coin.png', format)
  expect(/Alice|Secret|\bgame\//.test(text)).toBe(namesFolders)
  expect(run.preset.inputs[0].path).toMatch(path)
  expect(await open(at(GAME), at(`out/report.${format}`))).toMatchObject({
    preset: { inputs: preset.inputs },
    findings: [],
  })
})

test("the window's names none at all, and opens from a copy of the tree or beside its art", async () => {
  const { at, text, preset } = await reported('art/props', 'html', false)
  expect(text).not.toMatch(/Alice|Secret|art\/|rare/)
  const [copy, sent] = [folderWith({}), folderWith({ 'report.html': text })]
  cpSync(at(), copy(), { recursive: true })
  const again = await open(copy(GAME), copy('out/report.html'))
  expect([again.preset.dependencies, again.findings.map(({ code }) => code)]).toEqual([
    preset.dependencies,
    expect.not.arrayContaining(['art-changed']),
  ])

  await expect(open(sent(), 'report.html')).rejects.toThrow(/^props: .*together with the art/)
  cpSync(at(`${GAME}/art/props`), sent('props'), { recursive: true })
  expect((await open(sent(), 'report.html')).findings).toEqual(again.findings)
})

test('the home folder is no project, and a bundle keeps its own paths', () => {
  const masked = (path: string, project: string) =>
    withFoldersMasked({ ...defaultPreset('sprites'), inputs: [{ path }] }, homedir(), project).inputs[0].path
  for (const project of [homedir(), dirname(homedir())])
    expect(masked('client/a.png', project)).toMatch(/^~\w{3}\/a\.png$/)
  expect(masked('client/art/a.png', join(homedir(), 'client'))).toMatch(/^~\w{3}\/art\/a\.png$/)
  expect(masked('client/a.shadowbench/art/a.png', homedir())).toMatch(/^~\w{3}\/a\.shadowbench\/art\/a\.png$/)
})
