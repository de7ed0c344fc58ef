import { expect, test } from 'vitest'
import type { Finding } from '../../core/base/finding.ts'
import { command } from '../support/app.ts'
import { execute, shadowbench } from '../support/command.ts'
import { folderWith, pngOf } from '../support/fixtures.ts'
import { LEVEL_PROJECT } from '../support/level-project.ts'
import { paint, RED } from '../support/sprites.ts'
import { yardGlb } from '../support/yard.ts'

const files = () =>
  folderWith({ 'yard.glb': yardGlb(5), 'DefaultScalability.ini': '[ShadowQuality@0]\nr.ShadowQuality=0\n' })

const doctor = (args: string[], cwd?: string) =>
  shadowbench(['doctor', ...args], { cwd, env: { SHADOWBENCH_BROWSER: 'no-such-browser' } })

test.each([
  ['garden', 0],
  ['lights', 1],
  ['sprites', 0],
])('%s needs no browser, exits with %i, and every finding has a fix', async (input, status) => {
  const result = await doctor([input, '--gpu', 'adreno305', '--json'])
  const findings: Finding[] = result.json().findings
  expect(result.status).toBe(status)
  expect(findings.length).toBeGreaterThan(0)
  expect(findings.filter(({ code, subject, message, fix }) => !(code && subject && message && fix?.text))).toEqual([])
})

test("a project's folder is checked as its main scene, and not as settings alone", async () => {
  const at = folderWith(LEVEL_PROJECT)
  const { stdout } = await doctor([at('game'), '--set', 'objects.*.alpha=blend', '--json'])
  expect(stdout).toContain('transparent-material')
})

test('many objects with one fault are one line, and a fix can be pasted into a shell', async () => {
  const cwd = files()()
  const fault = ['yard.glb', '--set', 'objects.crate*.alpha=blend']
  const all = await doctor(fault, cwd)
  expect(all.stdout.match(/^! .*/gm)).toEqual([expect.stringContaining('crate 1, crate 2, crate 3 and 2 more')])
  const one = await doctor([...fault, '--object', 'crate 2'], cwd)
  const [fix] = /--set .*cutout.*/.exec(one.stdout)!
  const line = `"$@" ${fix}`
  const cured = await execute(
    'sh',
    ['-c', line, 'sh', process.execPath, command, 'doctor', ...fault, '--object', 'crate 2'],
    { cwd },
  )
  expect([one.status, cured.status]).toEqual([1, 0])
})

test('settings alone are checked by tier', async () => {
  const result = await doctor(['DefaultScalability.ini', '--tier', 'ShadowQuality@0', '--json'], files()())
  expect(result.json().findings[0]).toMatchObject({ code: 'shadows-off', subject: 'ShadowQuality@0' })
  expect(result.status).toBe(1)
})

test('a phone that is named decides between Android and Windows Phone', async () => {
  expect((await doctor(['garden', '--gpu', 'Lumia 630'])).status).toBe(1)
})

test('compare refuses the same phone, and points to the doctor', async () => {
  const small = ['--technique', 'real-time', '--no-timing', '--set', 'screen=[32,32]', '--set', 'quality.mapSize=64']
  const { stdout } = await shadowbench(['compare', 'yard.glb', '--gpu', 'Lumia 630', ...small], { cwd: files()() })
  expect(stdout).toContain('(Lumia 630) cannot draw these shadows')
  expect(stdout).toContain('"shadowbench doctor" finds fault with')
})

test('an object that is not there is bad input, and the nearest names are given', async () => {
  const { status, stderr } = await doctor(['yard.glb', '--object', 'cart'], files()())
  expect(status).toBe(2)
  expect(stderr).toContain('no object "cart"; it has card')
})

test('an atlas is judged as it is, and both fixes leave no failing frame', async () => {
  const sheet = `<TextureAtlas imagePath="sheet.png">
    <SubTexture name="left" x="0" y="0" width="20" height="20"/>
    <SubTexture name="right" x="20" y="0" width="20" height="20"/>
  </TextureAtlas>`
  const cwd = folderWith({ 'sheet.xml': sheet, 'sheet.png': pngOf(paint(40, 20, () => RED)) })()
  const faulty = await doctor(['sheet.xml'], cwd)
  expect(faulty.status).toBe(1)
  expect(faulty.stdout).toMatch(/^left .* right 0 of \d+.*"right"/m)
  expect((await shadowbench(['bake', 'sheet.xml', '--out', 'baked'], { cwd })).status).toBe(0)
  for (const args of [
    ['sheet.xml', '--set', 'atlas.asIs=false'],
    ['baked/re-padded/sheet.xml'],
    ['baked/re-padded.preset.json'],
  ]) {
    const cured = await doctor([...args, '--json'], cwd)
    expect(cured.status, args.join(' ')).toBe(0)
    expect(cured.json().padding[0].frames).toMatchObject([{ shortfall: 0 }, { shortfall: 0 }])
  }
})
