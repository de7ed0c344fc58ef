/** From a budget to the files for an engine, in the window. One page serves every test, in order. */
import { readFileSync } from 'node:fs'
import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { encode } from 'fast-png'
import { strFromU8, unzipSync } from 'fflate'
import { afterAll, expect, test } from 'vitest'
import { parsePreset } from '../../core/preset/preset.ts'
import type { SpriteParams } from '../../core/scenes/sprites/params.ts'
import { openInBrowser } from '../support/app.ts'
import { glb } from '../support/models.ts'
import { controlsOf, keepScreenshot, pageWatcher, soon } from '../support/window.ts'

const PRESET = {
  version: 1,
  scene: 'sprites',
  techniques: ['none', 'two-draw', 'one-pass'],
  params: { count: 12, screen: [240, 160] },
}

const folder = await mkdtemp(join(tmpdir(), 'shadowbench-tuning-'))
await writeFile(join(folder, 'small.json'), JSON.stringify(PRESET))
const { page, close } = await openInBrowser(
  [join(folder, 'small.json')],
  { viewport: { width: 1280, height: 720 }, colorScheme: 'dark' },
  { env: { SHADOWBENCH_DATA: folder }, beforeLoad: pageWatcher() },
)

afterAll(async () => {
  await close()
  await rm(folder, { recursive: true })
})

const { field, button, figuresAreIn, type, drop } = controlsOf(() => page)
const tab = (name: string) => page.getByRole('tab', { name, exact: true }).click()
const panes = () => page.getByTestId('pane').allTextContents()

async function download(label: string) {
  const [file] = await Promise.all([page.waitForEvent('download'), button(label).click()])
  return readFileSync(await file.path())
}

async function exported(label: string) {
  await button('Export').click()
  return download(label)
}

async function savedParams() {
  return parsePreset(JSON.parse(String(await exported('Save preset')))).params as SpriteParams
}

async function choose(label: string, files: Record<string, Uint8Array>) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(label).click()])
  const given = Object.entries(files).map(([name, bytes]) => ({ name, mimeType: '', buffer: Buffer.from(bytes) }))
  await chooser.setFiles(given)
}

function plainImage(width: number, height: number) {
  const data = Uint8Array.from({ length: width * height * 3 }, (_, at) => [214, 170, 120][at % 3])
  return encode({ width, height, data, channels: 3 })
}

test('an export holds the values that are set', async () => {
  await figuresAreIn()
  await type('Opacity', '0.37')
  await button('Export').click()
  await page.getByLabel('Technique to export').selectOption({ index: 0 })
  await keepScreenshot(page, 'window-export')
  const files = unzipSync(await download('Godot 4'))
  const shader = Object.keys(files).find((name) => name.endsWith('.gdshader'))!
  expect(strFromU8(files[shader])).toContain('0.37')
  await button('Export').click()
  await page.getByLabel('Technique to export').selectOption({ label: 'Pre-baked' })
  expect(Object.keys(unzipSync(await download('Unity URP'))).join()).toMatch(/README.*pre-baked\/.*\.png/)
  expect(Object.keys(unzipSync(await exported('Bake the atlas')))).toContain('pre-baked.preset.json')
})

test('each technique is scored against the reference, which the difference view can show', async () => {
  await button('Difference').click()
  await page.getByLabel('Difference against').selectOption({ label: 'Against the reference' })
  await page.getByRole('region', { name: 'Looks' }).getByRole('list').waitFor()
  const [none, twoDraw] = (await panes()).map((text) => Number(/looks ([\d.]+)%/.exec(text)![1]))
  expect(twoDraw).toBeGreaterThan(none + 50)
  await keepScreenshot(page, 'window-looks')
  await button('Picture').click()
})

test('the tuner honours needs, names the nearest miss, and applies a point that can be undone', async () => {
  const outcome = () => page.getByRole('region', { name: 'Best fit' }).textContent()
  await button('Fit to budget').click()
  await page.getByLabel('The light moves').check()
  await button('Find the best shadow').click()
  await button('Cancel').click()
  await type('Time budget', '0.0001')
  await button('Find the best shadow').click()
  expect(await outcome()).toMatch(/Nothing fits.*nearest miss/)
  await type('Time budget', '3')
  await page.getByLabel('Add a phone').selectOption({ index: 1 })
  await button('Find the best shadow').click()
  expect(await outcome()).toMatch(/cheapest of the best-looking within 3 ms on .* and .*Pre-baked is out/)
  await keepScreenshot(page, 'window-tune')
  await button('Apply the best').click()
  await soon(panes).toHaveLength(2)
  expect(await field('Shadows get').inputValue()).toBe('3')
  await button('Undo').click()
  await soon(panes).toHaveLength(3)
}, 120_000)

test('the sprite doctor lists the frames that lack room, and the saved atlas has none', async () => {
  const doctor = page.getByRole('region', { name: 'Sprite doctor' })
  const verdict = () => doctor.getByRole('status').textContent()
  await button('Atlas').click()
  expect(await verdict()).toMatch(/of \d+ frames lack room/)
  await keepScreenshot(page, 'window-atlas')
  const lacks = (await doctor.getByRole('listitem').allTextContents()).map((row) =>
    Number(/(\d+) short/.exec(row)?.[1] ?? 0),
  )
  expect(lacks).toEqual(lacks.toSorted((a, b) => b - a))
  await doctor.getByRole('listitem').first().click()
  expect(await doctor.locator('td.clipped').count()).toBeGreaterThan(0)
  await keepScreenshot(page, 'window-frame')
  await button('Re-pad').click()
  await soon(verdict).toBe('Every frame has room')
  await figuresAreIn()
  const [, now, before] = /estimated (.+); it was (.+?B)/.exec((await doctor.textContent())!)!
  expect(await page.getByRole('region', { name: 'Findings' }).textContent()).toContain(`${now} in place of ${before}`)
  const files = Object.entries(unzipSync(await download('Save atlas'))).filter(([name]) => name.includes('/'))
  await button('As packed').click()
  await soon(verdict).toMatch(/lack room/)
  await choose('Open', Object.fromEntries(files.map(([name, bytes]) => [name.split('/')[1], bytes])))
  await soon(verdict).toBe('Every frame has room')
  await button('Picture').click()
})

test('a sprite is placed on a screenshot, by pointer and by keys', async () => {
  await tab('Layout')
  await choose('Use my screenshot…', { 'game.png': plainImage(320, 200) })
  await button('Remove game.png').waitFor()
  await page.locator('.palette button').first().click()
  await page.locator('.palette button').nth(1).click()
  await page.keyboard.press('Delete')
  const box = (await page.getByTestId('picture').boundingBox())!
  const [x, y, zoom] = [box.x + box.width / 2, box.y + box.height / 2, box.width / 320]
  await page.mouse.move(x, y)
  await page.mouse.down()
  await page.mouse.move(x - 40 * zoom, y)
  await page.mouse.up()
  for (const key of ['Shift+ArrowDown', 'r', 'PageUp', 'c']) await page.keyboard.press(key)
  await page.locator('.handles .lower.right').hover()
  await page.mouse.down()
  await page.mouse.move(x - 40 * zoom + 30, y + 10 * zoom + 30)
  await page.mouse.up()
  await keepScreenshot(page, 'window-layout')
  const { screen, layout } = await savedParams()
  expect(screen).toEqual([320, 200])
  expect(Object.values(layout)).toMatchObject([{ position: [120, 110], rotation: 15, layer: 1, casts: false }])
  expect(Object.values(layout)[0].scale).toBeLessThan(1)
})

test("the artist's plant and ground join the garden, and are baked in the order given", async () => {
  const garden = { version: 1, scene: 'garden', techniques: ['baked'], params: { tiles: 3, screen: [240, 160] } }
  await drop('garden.json', Buffer.from(JSON.stringify(garden)))
  await tab('Plant')
  const nodes = ['stem', 'leaf'].map((name, at) => ({ name, mesh: 0, translation: [0, at, 0] }))
  await choose('Use my plant…', { 'bean.glb': glb({ nodes, scenes: [{ nodes: [0, 1] }] }) })
  await button('leaf earlier').click()
  await choose('Use my ground…', { 'soil.png': plainImage(64, 64) })
  await button('Remove soil.png').waitFor()
  await keepScreenshot(page, 'window-plant')
  const files = unzipSync(await exported('Bake the growth masks'))
  expect(JSON.parse(strFromU8(files['thresholds.json']))).toMatchObject({
    masks: [{ file: 'plant-ground.png', stages: [{ sections: 'leaf' }, { sections: 'stem' }] }],
  })
})

test("real-time shadows leave as the engine's own file, with one value changed", async () => {
  const godot = 'config_version=5\n\n; ours\n[rendering]\n\nlights_and_shadows/directional_shadow/size.mobile=2048\n'
  await drop('project.godot', Buffer.from(godot))
  await page.getByRole('tab', { name: 'Tiers' }).waitFor()
  await tab('Quality')
  await page.getByLabel('Map size', { exact: true }).selectOption({ label: '1024' })
  await button('Export').click()
  await page.getByLabel('Technique to export').selectOption({ index: 1 })
  expect(strFromU8(unzipSync(await download('Godot 4'))['project.godot'])).toBe(godot.replace('2048', '1024'))
})
