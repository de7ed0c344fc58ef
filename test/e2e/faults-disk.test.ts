/** Full and read-only disks, and a kill during a save, on every path that writes. */
import { readdirSync, readFileSync } from 'node:fs'
import { describe, expect, onTestFinished, test } from 'vitest'
import { builtInProfiles } from '../../core/cost/profiles.ts'
import { defaultPreset } from '../../core/preset/preset.ts'
import { command, serveWindow } from '../support/app.ts'
import { execute, settings, shadowbench } from '../support/command.ts'
import { canMount, HOSTS, productIn, smallDisk } from '../support/faults.ts'
import { folderWith } from '../support/fixtures.ts'
import { recordedRun } from '../support/run.ts'
import { controlsOf, PATIENT } from '../support/window.ts'

const small = settings({ count: 1, screen: [64, 64] })
const COMPARE = ['compare', 'sprites', ...small, '--technique', 'none', '--no-timing']

describe.runIf(canMount)('a command', () => {
  test.each([
    ['full', [...COMPARE, '--out']],
    ['read-only', [...COMPARE, '--frames']],
    ['read-only', ['tune', 'sprites', '--out']],
    ['full', ['calibrate', '--out']],
    ['read-only', ['share', 'sprites', '--out']],
    ['full', ['bake', 'sprites', '--out']],
    ['read-only', ['export', 'sprites', '--target', 'glsl', '--out']],
  ])('is refused before any work if the disk is %s: %j', async (state, args) => {
    const disk = await smallDisk()
    await (state === 'full' ? disk.fill() : disk.lock())
    const { status, stdout, stderr } = await shadowbench([...args, disk.at('new/out.json')])
    expect([status, stdout, disk.contents()]).toEqual([2, '', {}])
    expect(stderr).toMatch(new RegExp(`^(Opening…\n)?error: .*new/out.json.*: the disk is ${state}\n$`))
  })

  test('whose report does not fit keeps the old one, prints its result, and writes what does fit', async () => {
    const disk = await smallDisk({ 'run.json': 'old' })
    await disk.fill(16)
    const outputs = ['--out', disk.at('run.json'), '--out', disk.at('run.md'), '--force', '--json']
    const { status, stderr, json } = await shadowbench([...COMPARE, ...outputs])
    expect([status, json().results.length]).toEqual([2, 1])
    expect(stderr).toContain('run.json: the disk is full')
    expect(disk.contents()).toEqual({ 'run.json': 'old', 'run.md': expect.stringContaining('## Shadows for') })
  })

  test('replaces a baked folder whole or not at all', async () => {
    const bake = ['bake', 'sprites', '--technique', 'pre-baked', '--json', '--force', '--out']
    const disk = await smallDisk({ 'pre-baked.preset.json': 'old', 'pre-baked/woodland.json': 'old' })
    const old = disk.contents()
    // Room for those two, and not for the page.
    await disk.fill(64)
    expect(await shadowbench([...bake, disk.at()])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('full'),
    })
    expect(disk.contents()).toEqual(old)
  })

  test('says so if its standard output or its temporary folder has no room', async () => {
    const disk = await smallDisk()
    await disk.fill(8)
    const redirected = ['-c', '"$@" >"$0"', disk.at('gpus.json'), process.execPath, command, 'gpus', '--json']
    expect(await execute('sh', redirected)).toMatchObject({
      status: 2,
      stderr: 'error: standard output: the disk is full\n',
    })
    await disk.lock()
    expect(await shadowbench(COMPARE, { env: { TMPDIR: disk.at() } })).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/the temporary folder .*: the disk is read-only/),
    })
  })
})

test('a kill during a save leaves the old file whole, and the next save removes the draft', async () => {
  const dieMidway = `const fs = require('fs'), write = fs.writeFileSync
    fs.writeFileSync = (file, text, ...rest) => {
      if (typeof text !== 'string') return write(file, text, ...rest)
      write(file, text.slice(0, 99))
      process.kill(process.pid, 'SIGKILL')
    }`
  const at = folderWith({ 'out/a.json': 'old', 'die.cjs': dieMidway })
  const share = ['share', 'sprites', '--out', at('out/a.json'), '--force']
  await execute(process.execPath, ['--require', at('die.cjs'), command, ...share])
  expect([readFileSync(at('out/a.json'), 'utf8'), readdirSync(at('out')).length]).toEqual(['old', 2])
  await shadowbench(share)
  expect([JSON.parse(readFileSync(at('out/a.json'), 'utf8')).scene, readdirSync(at('out'))]).toEqual([
    'sprites',
    ['a.json'],
  ])
})

test('a profile that a command reads is not overwritten', async () => {
  const at = folderWith({ 'phone.json': JSON.stringify(builtInProfiles[0]) })
  const args = [...COMPARE, '--gpu', 'phone.json', '--out', 'phone.json', '--force']
  expect((await shadowbench(args, { cwd: at() })).stderr).toContain('this is an input')
})

test.runIf(canMount).each(['full', 'read-only'])("the window's stores stay whole on a %s disk", async (state) => {
  const preset = defaultPreset('sprites')
  const disk = await smallDisk({
    'session.json': '{"recent": [["old.png"]]}',
    'profiles.json': JSON.stringify([builtInProfiles[0]]),
    'presets/mine.json': JSON.stringify(preset),
  })
  const before = disk.contents()
  await (state === 'full' ? disk.fill() : disk.lock())
  const { url, stop } = await serveWindow([], { SHADOWBENCH_DATA: disk.at() })
  onTestFinished(stop)
  const post = async (path: string, body: object) => {
    const init = { method: 'POST', body: JSON.stringify(body), headers: { 'content-type': 'application/json' } }
    return (await fetch(new URL(`api/${path}`, url), init)).json()
  }
  const refusal = { name: 'InputError', message: expect.stringContaining(`: the disk is ${state}`) }
  expect(await post('library/keep?id=mine', { ...preset, name: 'New' })).toEqual(refusal)
  expect(await post('profiles', builtInProfiles[1])).toEqual(refusal)
  expect(await post('runs', { name: 'New', run: recordedRun() })).toEqual(refusal)
  await post('state', { preset, uploaded: false })
  for await (const chunk of (await fetch(new URL('api/events', url))).body!) {
    if (Buffer.from(chunk).includes(`session.json: the disk is ${state}`)) break
  }
  await stop()
  expect(disk.contents()).toEqual(before)
})

test.runIf(canMount && HOSTS.includes('Electron'))(
  "the app's Save names a full disk, and works once there is room",
  async () => {
    const disk = await smallDisk({ 'mine.json': 'old' })
    await disk.fill()
    const start = { version: 1, scene: 'sprites', techniques: ['none'], params: { count: 1, screen: [64, 64] } }
    const { inWindow, inMain } = productIn('Electron', { 'start.json': JSON.stringify(start) }).start(['start.json'])
    await inWindow(async (page) => {
      await inMain(`dialog.showSaveDialog = async () => ({ filePath: ${JSON.stringify(disk.at('mine.json'))} })`)
      const { button } = controlsOf(() => page)
      const save = async () => {
        await button('Export').click()
        await page.getByRole('button', { name: 'Save preset' }).click()
      }
      await save()
      expect(await page.getByTestId('error').textContent()).toContain('mine.json: the disk is full')
      expect(disk.contents()).toEqual({ 'mine.json': 'old' })
      await disk.empty()
      await save()
      await expect.poll(disk.contents, PATIENT).toEqual({ 'mine.json': expect.stringContaining('"count": 1') })
    })
  },
)
