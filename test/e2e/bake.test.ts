import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { decode } from 'fast-png'
import { expect, test } from 'vitest'
import { settings, shadowbench } from '../support/command.ts'
import { folderWith, pngOf } from '../support/fixtures.ts'
import { accessor, glb, square } from '../support/models.ts'
import { paint, RED } from '../support/sprites.ts'

const leaf = square({ POSITION: accessor('VEC3', [-1, 0, 1, 1, 0, 1, 1, 1, -1, -1, 1, -1]) })
const FILES = {
  'pre-baked/hero.png': pngOf(paint(16, 16, () => RED)),
  'leaf.glb': glb({ meshes: [{ primitives: [leaf] }] }),
}

test('bake needs no browser, and replaces no file unasked and no input at all', async () => {
  const at = folderWith(FILES)
  const bake = (...args: string[]) =>
    shadowbench(['bake', 'pre-baked/hero.png', '--json', ...args], {
      cwd: at(),
      env: { SHADOWBENCH_BROWSER: at('none') },
    })
  const names = ['pre-baked/hero.png', 'pre-baked.preset.json', 're-padded/hero.png', 're-padded.preset.json']
  expect((await bake('--out', 'out')).json().files).toEqual(names.map((name) => join('out', name)))
  expect(await bake('--out', 'out')).toMatchObject({ status: 2, stderr: expect.stringContaining('add --force') })
  expect(await bake('--out', '.', '--force')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('is an input'),
  })
})

test("the user's plant is drawn under every technique, and its baked mask gives the same picture", async () => {
  const at = folderWith(FILES)
  const run = (...args: string[]) => shadowbench(args, { cwd: at() })
  const scene = ['garden', 'leaf.glb', ...settings({ screen: [160, 120], tiles: 2, 'quality.mapSize': 256 })]
  expect((await run('bake', ...scene, '--out', 'out')).status).toBe(0)
  await run('compare', ...scene, '--no-timing', '--frames', 'before')
  await run('compare', 'out/garden.preset.json', '--no-timing', '--frames', 'after')
  const picture = (name: string) => Buffer.from(decode(readFileSync(at(`${name}.png`))).data)
  for (const id of ['baked', 'real-time', 'blob', 'planar'])
    expect(picture(`before/${id}`).equals(picture('before/none'))).toBe(false)
  expect(picture('after/baked').equals(picture('before/baked'))).toBe(true)
}, 60_000)
