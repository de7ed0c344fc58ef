import { readdirSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import type { Tuned } from '../../core/features/tune/tune.ts'
import { fitOf } from '../../core/run/budget.ts'
import type { Run } from '../../core/run/run.ts'
import { settings, shadowbench } from '../support/command.ts'
import { folderWith, pngOf } from '../support/fixtures.ts'
import { CLEAR, paint, RED } from '../support/sprites.ts'

const coin = pngOf(paint(32, 32, (x, y) => (Math.hypot(x - 16, y - 16) < 13 ? RED : CLEAR)))
const small = [...settings({ screen: [160, 90], count: 8, 'scatter.size': 32 }), '--technique', 'pre-baked,one-pass']

test('tune writes a preset that compare finds within budget on every phone, with the same looks', async () => {
  const at = folderWith({ 'art/coin.png': coin })
  const goal = ['--gpu', 'mali-g52mc2,Galaxy S23', '--budget-ms', '1', '--needs', 'light-moves']
  const tuning = await shadowbench(['tune', 'art/coin.png', ...small, ...goal, '--out', 'out/tuned.json', '--json'], {
    cwd: at(),
  })
  const { best, frontier } = tuning.json() as Tuned
  expect(frontier).toContainEqual(best)
  expect(JSON.parse(readFileSync(at('out/tuned.json'), 'utf8'))).toMatchObject({
    techniques: ['one-pass'],
    inputs: [{ path: '../art/coin.png' }],
    budget: { ms: 1 },
  })
  const args = ['compare', 'tuned.json', '--no-timing', '--looks', '--frames', 'frames', '--json']
  const { results, preset } = (await shadowbench(args, { cwd: at('out') })).json() as Run
  expect(results.map(({ looks }) => looks)).toEqual([best!.looks])
  expect(results[0].predictions.map((prediction) => fitOf(prediction, preset.budget))).toEqual(['fits', 'fits'])
  expect(readdirSync(at('out/frames')).sort()).toEqual(['one-pass-difference.png', 'one-pass.png', 'reference.png'])
})

test('where nothing fits it exits with 1, names the nearest miss and writes nothing', async () => {
  const at = folderWith({ 'coin.png': coin })
  const args = ['tune', 'coin.png', ...small, '--tiers', '--budget-ms', '0.000001,1,2', '--out', 'tuned.json']
  expect(await shadowbench(args, { cwd: at() })).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(
      /^low: Nothing fits .* The nearest miss is [^]*high: Pre-baked.* is the cheapest of the best-looking[^]* ties with it/,
    ),
  })
  expect(readdirSync(at())).toEqual(['coin.png'])
})

test('tiers are written side by side, each under the one engine tier that was tuned', async () => {
  const profiles = ['Android', 'IOS'].map((name) => `[${name} DeviceProfile]\n+CVars=r.Shadow.MaxCSMResolution=128\n`)
  const at = folderWith({ 'DefaultDeviceProfiles.ini': profiles.join('') })
  const scene = ['garden', 'DefaultDeviceProfiles.ini', ...settings({ screen: [160, 90], tiles: 1 })]
  const goal = ['--technique', 'real-time', '--tiers', '--budget-ms', '5', '--budget-mib', '0.125,0.5,2']
  expect(await shadowbench(['tune', ...scene, ...goal, '--out', 'garden.json'], { cwd: at() })).toMatchObject({
    status: 0,
  })
  expect(readdirSync(at()).filter((name) => name.endsWith('.json'))).toHaveLength(3)
  const { results } = (
    await shadowbench(['compare', 'garden-low.json', '--no-timing', '--json'], { cwd: at() })
  ).json() as Run
  expect(results).toMatchObject([{ tier: 'Android', looks: null, estimated: { shadowMapBytes: 2 ** 17 } }])
})

test.each([
  [['--budget-ms', '0'], '--budget-ms'],
  [['--budget-ms', '1,5'], 'a list is for --tiers'],
  [['--tiers'], 'three phones or three budgets'],
  [['--needs', 'magic'], 'light-moves'],
  [['--technique', 'none'], 'no shadow technique'],
  [['--out', 'old.json'], '--force'],
])('%j is refused', async (args, cause) => {
  const at = folderWith({ 'old.json': '{}' })
  expect(await shadowbench(['tune', 'sprites', ...args], { cwd: at() })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(cause),
  })
})
