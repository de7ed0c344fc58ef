import { readdirSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import type { Run } from '../../core/run/run.ts'
import { settings, shadowbench } from '../support/command.ts'
import { folderWith } from '../support/fixtures.ts'

const sun = { engine: 'unity-builtin', light: 'directional', resolution: 'high', depthBits: 16, screen: [1920, 1080] }

test('vram answers in words or in JSON, and names a key that is missing', async () => {
  const args = ['vram', ...settings({ ...sun, videoMemoryMiB: 256 })]
  expect((await shadowbench(args)).stdout).toContain('1920 × 1.9 → 4096 → capped at 2048')
  expect((await shadowbench([...args, '--json'])).json()).toMatchObject({
    width: 2048,
    height: 2048,
    faces: 1,
    bytes: 2 ** 23,
  })
  expect(await shadowbench(['vram', '--json', ...settings(sun)])).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('videoMemoryMiB is missing'),
  })
})

test("each tier is a column whose map has its engine's size", async () => {
  const profile = (name: string, variable: string) => `[${name} DeviceProfile]\n+CVars=${variable}\n`
  const profiles = [
    profile('Off', 'sg.ShadowQuality=0'),
    profile('Größe', 'r.Shadow.MaxCSMResolution=256'),
    profile('Android', 'r.Shadow.MaxCSMResolution=128'),
  ]
  const at = folderWith({ 'game/Config/DefaultDeviceProfiles.ini': profiles.join('') })
  const small = settings({ screen: [160, 90], tiles: 7, 'quality.cascades': 1 })
  const args = [
    'compare',
    'garden',
    'game',
    '--technique',
    'none,real-time',
    ...small,
    '--no-timing',
    '--frames',
    'shots',
  ]
  const { stdout, status } = await shadowbench([...args, '--out', 'run.json'], { cwd: at() })
  expect(status).toBe(0)
  const { results } = JSON.parse(readFileSync(at('run.json'), 'utf8')) as Run
  expect(results.map(({ id, estimated, shadowMaps }) => [id, estimated.shadowMapBytes, shadowMaps[0]?.tile])).toEqual([
    ['none', 0, undefined],
    ['real-time-android', 128 * 128 * 2, 128],
    ['real-time-off', 0, undefined],
    ['real-time-größe', 256 * 256 * 2, 256],
  ])
  expect(readdirSync(at('shots')).sort()).toEqual(results.map(({ id }) => `${id}.png`).sort())
  expect(stdout).toMatch(/Android starts on the Android tier[^]*texel on the ground[^]*its shadow[^]*1 \(set\)/)
})
