/** The window on a Godot project. One page serves every test, in order. */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import type { Page } from 'playwright'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { openInBrowser } from '../support/app.ts'
import { LEVEL_PROJECT, levelText } from '../support/level-project.ts'
import { controlsOf, keepScreenshot, pageWatcher, PATIENT } from '../support/window.ts'

const PRESET = {
  version: 1,
  scene: 'model',
  inputs: [{ path: 'game/levels/one.tscn' }],
  techniques: ['real-time'],
  params: { screen: [180, 120] },
}

let page: Page
let close: () => Promise<void>
const folder = mkdtempSync(join(tmpdir(), 'shadowbench-window-'))
const watch = pageWatcher()
const { figuresAreIn, field, type } = controlsOf(() => page)
const scenes = () => page.getByRole('combobox', { name: 'Scene', exact: true })
const topBar = () => page.getByRole('banner').textContent()

beforeAll(async () => {
  for (const [name, text] of Object.entries({ ...LEVEL_PROJECT, 'level.json': JSON.stringify(PRESET) })) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), text)
  }
  ;({ page, close } = await openInBrowser([join(folder, 'level.json')], { viewport: { width: 1280, height: 720 } }))
  watch(page)
})

afterAll(async () => {
  await close()
  rmSync(folder, { recursive: true })
})

test('what is not drawn is named with the verdict', PATIENT, async () => {
  await figuresAreIn()
  await expect.poll(() => page.locator('body').textContent(), PATIENT).toContain('1 particle system')
  await keepScreenshot(page, 'level')
})

test('what moves is corrected for all the objects that a search lists', PATIENT, async () => {
  await page.getByRole('tab', { name: 'Objects', exact: true }).click()
  const search = page.getByRole('searchbox', { name: 'Search objects' })
  const listed = () => page.getByRole('list', { name: 'Objects' }).getByRole('listitem').count()
  await search.fill('r')
  await page.getByRole('button', { name: 'All move' }).click()
  expect(await listed()).toBe(2)
  await search.fill('moves')
  await expect.poll(listed, PATIENT).toBe(2)
  await page.getByRole('button', { name: 'All stand still' }).click()
  await expect.poll(listed, PATIENT).toBe(0)
})

test('a value that is set is no longer called assumed', PATIENT, async () => {
  const assumed = () => page.getByText('Assumed, since the settings files do not say').textContent()
  await page.getByRole('tab', { name: 'Scene', exact: true }).click()
  await expect.poll(assumed, PATIENT).toContain('Render scale')
  await type('Render scale', '0.5')
  await expect.poll(assumed, PATIENT).not.toContain('Render scale')
  expect(await page.getByTestId('verdict').textContent()).toContain('180×120, 50% scale, Vulkan')
})

test("the project's other scenes are listed, and open", PATIENT, async () => {
  await expect
    .poll(() => scenes().getByRole('option').allTextContents(), PATIENT)
    .toEqual(['one.tscn', 'levels/two.tscn', 'menu.tscn', 'props/crate.tscn'])
  await scenes().selectOption({ label: 'levels/two.tscn' })
  await expect.poll(topBar, PATIENT).toContain('38 triangles')
  expect(await field('Render scale').inputValue()).toBe('1')
})

test('a scene with nothing to draw leaves the level open', PATIENT, async () => {
  await scenes().selectOption({ label: 'menu.tscn' })
  await page.getByText('it has no mesh or sprite to draw').waitFor()
  await expect.poll(() => scenes().locator('option:checked').textContent(), PATIENT).toBe('two.tscn')
})

test("a scene that is saved again brings its sun's new splits", PATIENT, async () => {
  await page.getByRole('tab', { name: 'Quality', exact: true }).click()
  const cascades = () => page.getByRole('combobox', { name: 'Cascades', exact: true }).locator('option:checked')
  await expect.poll(() => cascades().textContent(), PATIENT).toBe('2')
  writeFileSync(join(folder, 'game/levels/two.tscn'), levelText(2, 2))
  await expect.poll(topBar, PATIENT).toContain('26 triangles')
  await expect.poll(() => cascades().textContent(), PATIENT).toBe('4')
  await page.keyboard.press('Control+z')
  expect(await cascades().textContent()).toBe('4')
})
