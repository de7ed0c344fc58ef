import { decode } from 'fast-png'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { command } from '../support/app.ts'
import { settings, shadowbench } from '../support/command.ts'
import { composite, difference } from '../support/compositor.ts'
import { folderWith, pngOf } from '../support/fixtures.ts'
import { atlasOf, paint, RED, sceneOf } from '../support/sprites.ts'

const square = paint(32, 32, () => RED)
const files = { 'art/square.png': pngOf(square) }
const ONE = { count: 1, screen: [96, 64], background: '#ffffff', 'shadow.softness': 0, 'shadow.offset': [6, 4] }
const quick = [...settings(ONE), '--no-timing']

describe('compare', () => {
  test('takes one PNG to a run record and pictures', async () => {
    const at = folderWith(files)
    const args = [
      'compare',
      'art/square.png',
      ...settings(ONE),
      '--json',
      '--frames',
      'shots',
      '--out',
      'runs/first.json',
    ]
    const { json, status, stderr } = await shadowbench(args, { cwd: at() })
    const run = json()
    expect([status, stderr]).toEqual([0, 'Drawing and counting…\nTiming…\n'])
    expect(run.results.map(({ id }) => id)).toEqual([
      'none',
      'pre-baked',
      'multi-pass',
      'two-draw',
      'one-pass',
      'one-pass-article',
      'one-pass-tight',
    ])
    for (const { measured, predictions } of run.results) {
      expect(measured.gpuMs.low).toBeGreaterThan(0)
      expect(predictions).toHaveLength(20)
    }
    expect(run.results[4].counted).toMatchObject({
      drawCalls: 1,
      vertices: 6,
      fragments: 38 * 36,
      textureSamples: 2 * 38 * 36,
    })
    expect(run.preset.inputs).toEqual([{ path: 'art/square.png', sha256: expect.stringMatching(/^[0-9a-f]{64}$/) }])
    expect(JSON.stringify(run)).not.toContain(at())

    expect(readdirSync(at('shots'))).toHaveLength(7)
    const { width, height, data } = decode(readFileSync(at('shots/one-pass.png')))
    const right = composite(sceneOf(atlasOf(square), ONE))
    expect(difference({ width, height, data: data as Uint8Array }, right).largest).toBeLessThanOrEqual(1)
    expect(JSON.parse(readFileSync(at('runs/first.json'), 'utf8')).preset.inputs[0].path).toBe('../art/square.png')
  })

  test('repeats a saved run from another folder, and notices changed art', async () => {
    const at = folderWith(files)
    const scatter = settings({ count: 40, screen: [200, 100], 'motion.turn': 30 })
    const first = await shadowbench(
      ['compare', 'square.png', ...scatter, '--no-timing', '--json', '--out', '../run.json'],
      { cwd: at('art') },
    )
    const again = () => shadowbench(['compare', 'run.json', '--no-timing', '--json'], { cwd: at() })
    expect((await again()).json().results).toEqual(first.json().results)
    expect(first.json().results[0].measured).toBeNull()
    writeFileSync(at('art/square.png'), pngOf(paint(16, 16, () => RED)))
    expect((await again()).json().findings).toContainEqual(
      expect.objectContaining({ code: 'art-changed', subject: 'square.png' }),
    )
  })

  test('prints the garden as tables, for phones found by name', async () => {
    const args = ['compare', 'garden', ...settings({ tiles: 7, screen: [320, 180] }), '--gpu', 'HTC One X,pixel 8']
    const { stdout, status } = await shadowbench(args)
    expect(status).toBe(0)
    expect(stdout).toMatch(/Estimated for GeForce ULP[^]*real-time +not supported/)
    expect(stdout).toMatch(/depth/)
    expect(stdout).toMatch(/Mali-G715 MP7 \(Pixel 8\) +\+/)
    expect(stdout).toMatch(/Measured here[^]*Counted[^]*real-time +22 .* 8 MiB/)
  })

  test('a frame whose name looks like a number can be set bare', async () => {
    const at = folderWith({ '7.png': pngOf(square), '8.png': pngOf(paint(4, 4, () => RED)) })
    const { json } = await shadowbench(
      ['compare', '.', ...quick, '--set', 'sprite=8', '--technique', 'none', '--json'],
      { cwd: at() },
    )
    expect(json().results[0].counted.fragments).toBe(16)
  })

  test('replaces a file only when forced, and an input never', async () => {
    const at = folderWith({ ...files, 'old.json': 'precious', 'none.png': pngOf(square) })
    const run = (...args: string[]) => shadowbench(['compare', ...args, ...quick], { cwd: at() })
    expect(await run('art/square.png', '--out', 'old.json')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('--force'),
    })
    expect(readFileSync(at('old.json'), 'utf8')).toBe('precious')
    expect(await run('none.png', '--frames', '.', '--force')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('is an input'),
    })
    expect((await run('art/square.png', '--out', 'old.json', '--force')).status).toBe(0)
    expect(JSON.parse(readFileSync(at('old.json'), 'utf8')).version).toBe(1)
  })

  test.each([
    [['missing.png'], /missing\.png: there is no such file/],
    [['cut.png'], /cut\.png: .*cut off/],
    [['cut.json'], /cut\.json: the JSON is cut off/],
    [['sprites', '--technique', 'baked'], /--technique: "baked" is no technique for sprites/],
    [['sprites', '--gpu', 'abacus'], /--gpu: no GPU or phone is named "abacus"/],
    [['sprites', '--set', 'count=0'], /--set: count is 0/],
    [['sprites', '--set', 'count'], /--set.*path=value/],
    [['sprites', '--set', 'sprite=dragon'], /sprite is "dragon", but woodland has no such frame/],
    [['sprites', '--out', 'run.xls'], /--out run\.xls/],
    [['lights', 'art/square.png'], /square\.png: a 3D scene takes/],
    [['sprites', '--fast'], /unknown option '--fast'/],
  ])('%j exits with 2 and the cause', async (args, message) => {
    const at = folderWith({
      ...files,
      'cut.png': pngOf(square).subarray(0, 50),
      'cut.json': '{"version": 1, "scene": "sprites", "par',
    })
    const { status, stdout, stderr } = await shadowbench(['compare', ...args, '--json'], { cwd: at() })
    expect([status, stdout]).toEqual([2, ''])
    expect(stderr).toMatch(message)
    expect(stderr).not.toMatch(/^\s+at /m)
  })

  test.each(['no-such-browser', process.execPath])('with %s for a browser it exits with 3', async (browser) => {
    const { status, stderr } = await shadowbench(['compare', 'garden'], { env: { SHADOWBENCH_BROWSER: browser } })
    expect(status).toBe(3)
    expect(stderr).toContain(browser)
  })
})

describe('with no browser', () => {
  const env = { SHADOWBENCH_BROWSER: 'no-such-browser' }

  test('inspect reads an image and an atlas', async () => {
    const at = folderWith(files)
    expect((await shadowbench(['inspect', at('art/square.png'), '--json'], { env })).json()).toMatchObject({
      width: 32,
      height: 32,
      hasAlpha: false,
    })
    expect((await shadowbench(['inspect', 'presets/art/woodland.json', '--json'], { env })).json()).toMatchObject({
      sprites: 19,
      pages: 1,
    })
  })

  test('a name in a file cannot command the terminal', async () => {
    const frames = { '\u001b[2Jboom': { frame: { x: 0, y: 0, w: 8, h: 8 } } }
    const at = folderWith({ ...files, 'art/a.json': JSON.stringify({ frames, meta: { image: 'square.png' } }) })
    const { stdout } = await shadowbench(['inspect', at('art/a.json')], { env })
    expect(stdout).toContain('[2Jboom')
    expect(stdout).not.toContain('\u001b')
  })

  test('gpus lists twenty profiles with ranges, and finds one by phone', async () => {
    const all = (await shadowbench(['gpus', '--json'], { env })).json()
    expect(all).toHaveLength(20)
    expect(all[0].rates.texture.low).toBeLessThan(all[0].rates.texture.high)
    expect((await shadowbench(['gpus', 'galaxy', 'a14'], { env })).stdout).toMatch(/^mali-g52mc2/m)
  })

  test('help exits with 0, and no command with 2', async () => {
    expect(await shadowbench(['compare', '--help'], { env })).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('--no-timing'),
    })
    expect(await shadowbench([], { env })).toMatchObject({ status: 2, stderr: expect.stringContaining('Usage') })
  })
})

const corpus = process.env.SHADOWBENCH_CORPUS
const manifest =
  corpus && existsSync(`${corpus}/manifest.json`) ? JSON.parse(readFileSync(`${corpus}/manifest.json`, 'utf8')) : []

test.runIf(corpus).each(manifest.filter(({ kind }) => kind === 'atlas').map(({ path }) => path))(
  'the right techniques agree on %s',
  async (path) => {
    const at = folderWith({})
    const scene = settings({ count: 120, screen: [640, 360], 'scatter.size': 32, 'shadow.softness': 0 })
    const args = [
      'compare',
      `${corpus}/${path}`,
      ...scene,
      '--technique',
      'none,pre-baked,two-draw,one-pass',
      '--no-timing',
      '--frames',
      at(),
    ]
    expect((await shadowbench(args)).status).toBe(0)
    const [none, baked, twoDraw, onePass] = ['none', 'pre-baked', 'two-draw', 'one-pass'].map(
      (id) => decode(readFileSync(at(`${id}.png`))) as never,
    )
    const shadows = difference(none, onePass).mean
    expect(difference(twoDraw, onePass).mean).toBeLessThan(shadows / 4)
    expect(difference(baked, onePass).mean).toBeLessThan(shadows / 4)
  },
)

test('a reader that closes both pipes early does not lose the run', async () => {
  const folder = folderWith(files)()
  const child = spawn(process.execPath, [command, 'compare', 'art/square.png', ...quick, '--out', 'run.json'], {
    cwd: folder,
  })
  child.stdout.destroy()
  child.stderr.destroy()
  expect(await once(child, 'exit')).toEqual([0, null])
  expect(existsSync(`${folder}/run.json`)).toBe(true)
})
