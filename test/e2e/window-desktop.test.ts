/** What makes the window an app: undo, keys, files that change, the last state, and both themes. One page, in order. */
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import axe from 'axe-core'
import { afterAll, expect, test } from 'vitest'
import { launchBrowser, serveWindow } from '../support/app.ts'
import { pngOf } from '../support/fixtures.ts'
import { tightAtlas } from '../support/sprites.ts'
import { controlsOf, pageWatcher, PATIENT } from '../support/window.ts'

const folder = mkdtempSync(join(tmpdir(), 'shadowbench-desktop-'))
const at = (name: string) => join(folder, name)
const atlasOf = (...names: string[]) =>
  JSON.stringify({
    frames: Object.fromEntries(names.map((name, i) => [name, { frame: { x: i * 30, y: 0, w: 30, h: 41 } }])),
    meta: { image: 'props.png' },
  })
const presetOf = (scene: string, technique: string, params: object, rest = {}) =>
  JSON.stringify({
    version: 1,
    scene,
    techniques: ['none', technique],
    params: { screen: [160, 90], ...params },
    ...rest,
  })
writeFileSync(at('props.png'), pngOf(tightAtlas().pages[0].image))
writeFileSync(at('props.json'), atlasOf('a', 'b'))
writeFileSync(at('start.json'), presetOf('sprites', 'one-pass', { count: 5 }, { inputs: [{ path: 'props.json' }] }))

const browser = await launchBrowser()
const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, colorScheme: 'dark' })
const watch = pageWatcher()
watch(page)
let server

async function start(...inputs: string[]) {
  await server?.stop()
  server = await serveWindow(inputs, { SHADOWBENCH_DATA: folder })
  await page.goto(server.url)
  await page.getByTestId('picture').waitFor()
}

await start(at('start.json'))
afterAll(async () => {
  await browser.close()
  await server.stop()
  rmSync(folder, { recursive: true })
})

const { field, button, type, figuresAreIn, drop } = controlsOf(() => page)
const values = () => Promise.all(['Opacity', 'Shadows get'].map((name) => field(name).inputValue()))
const sceneText = () => page.locator('.top-bar .scene').textContent()
const banner = () => page.getByTestId('error').textContent()

test('a whole drag is one step to undo, and a new change ends what could be redone', async () => {
  const first = await values()
  const slider = page.getByRole('slider', { name: 'Opacity slider' })
  await slider.hover()
  const { x, y, width, height } = (await slider.boundingBox())!
  await page.mouse.down()
  await page.mouse.move(x + width, y + height / 2, { steps: 5 })
  await page.mouse.up()
  await type('Shadows get', '7')
  const press = async (keys: string) => (await page.keyboard.press(`ControlOrMeta+${keys}`), values())
  expect(await values()).toEqual(['1', '7'])
  expect(await press('z')).toEqual(['1', first[1]])
  expect(await press('z')).toEqual(first)
  expect(await press('z')).toEqual(first)
  expect(await press('Shift+z')).toEqual(['1', first[1]])
  await type('Shadows get', '3')
  expect(await press('y')).toEqual(['1', '3'])
  // What is half typed is undone first, by the field.
  await page.keyboard.type('9')
  expect(await press('z')).toEqual(['1', '3'])
})

test('art that changes on disk is read again, and half a file loses nothing', async () => {
  writeFileSync(at('props.json'), atlasOf('a', 'b', 'c').slice(0, 80))
  expect(await banner()).toMatch(/props\.json.*stays as it was/)
  expect(await sceneText()).toContain('2 frames')
  writeFileSync(at('props.json'), atlasOf('a', 'b', 'c'))
  await expect.poll(sceneText, PATIENT).toContain('3 frames')
  expect([await values(), await page.getByTestId('error').count()]).toEqual([['1', '3'], 0])
})

test('the next start goes on from the last state', async () => {
  await start()
  expect([await sceneText(), await values()]).toEqual([expect.stringMatching(/props.*3 frames/), ['1', '3']])
  expect(JSON.parse(readFileSync(at('session.json'), 'utf8')).recent).toEqual([[at('start.json')]])
})

test('F6 goes round the panels', async () => {
  const names = []
  for (const key of ['F6', 'F6', 'F6', 'F6', 'Shift+F6']) {
    await page.keyboard.press(key)
    names.push(await page.locator(':focus').getAttribute('aria-label'))
  }
  expect(names.slice(1)).toEqual(['Settings', 'Live picture', 'Results', 'Live picture'])
})

/** The serious findings of both themes, and the controls that have no help. */
async function faults() {
  await page.evaluate(axe.source)
  const found = await page.evaluate(() =>
    [...document.querySelectorAll('button, input, select, textarea')]
      .filter((control) => !control.closest('[title], [aria-describedby], [role=tab], [role=option]'))
      .map((control) => `no help: ${control.getAttribute('aria-label') ?? (control.textContent || control.outerHTML)}`),
  )
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme })
    const { violations } = await page.evaluate(() =>
      window.axe.run(document.querySelector('dialog, .menu') ?? document, { resultTypes: ['violations'] }),
    )
    for (const { id, nodes } of violations.filter(({ impact }) => impact === 'serious' || impact === 'critical'))
      found.push(...nodes.map(({ html }) => `${colorScheme} ${id}: ${html.slice(0, 160)}`))
  }
  return found
}

test('the charts follow the theme of the system', async () => {
  await figuresAreIn()
  const inkLevel = () =>
    page
      .getByRole('region', { name: 'Draw calls', exact: true })
      .getByRole('img')
      .evaluate((canvas) => {
        // The figures stand at the right.
        const { data } = canvas.getContext('2d').getImageData(canvas.width - 120, 0, 120, canvas.height)
        const greens = data.filter((_, i) => i % 4 === 1 && data[i + 2] > 128)
        return greens.reduce((sum, green) => sum + green, 0) / greens.length
      })
  await expect.poll(inkLevel, PATIENT).toBeGreaterThan(200)
  await page.emulateMedia({ colorScheme: 'light' })
  await expect.poll(inkLevel, PATIENT).toBeLessThan(60)
})

test('nothing serious is found by axe-core in either theme, and every control has help', async () => {
  const found = await faults()
  for (const opener of ['F1', 'ControlOrMeta+k', 'ControlOrMeta+b', 'Profile and calibration', 'History of runs']) {
    await (opener.includes(' ') ? button(opener).click() : page.keyboard.press(opener))
    await page.getByRole('dialog').waitFor()
    found.push(...(await faults()))
    await page.keyboard.press('Escape')
    await page.getByRole('dialog').waitFor({ state: 'hidden' })
  }
  await button('Export').click()
  found.push(...(await faults()))
  await drop('model.json', Buffer.from(presetOf('model', 'blob', {})))
  for (const name of ['Lights', 'Objects', 'Quality']) {
    await page.getByRole('tab', { name, exact: true }).click()
    await figuresAreIn()
    found.push(...(await faults()))
  }
  expect([...new Set(found)]).toEqual([])
})

test('a last state that no longer opens gives way to the built-in scene, and says why', async () => {
  await start(at('start.json'))
  await expect.poll(() => readFileSync(at('session.json'), 'utf8'), PATIENT).toContain('props.png')
  await server.stop()
  rmSync(at('props.png'))
  await start()
  expect(await banner()).toMatch(/last scene could not be opened.*props\.png/)
  expect(await sceneText()).toContain('woodland')
})
