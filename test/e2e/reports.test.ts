/** One run's reports, read as their readers would, and then the same from the window. */
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { runIn } from '../../core/features/report/record.ts'
import { openInBrowser } from '../support/app.ts'
import { settings, shadowbench } from '../support/command.ts'
import { picture, pngOf } from '../support/fixtures.ts'
import { controlsOf, PATIENT } from '../support/window.ts'

const NAME = `=a<img src=x onerror=alert(1)>&lt;`
const cwd = mkdtempSync(join(tmpdir(), 'shadowbench-reports-'))
const run = (...args: string[]) => shadowbench(args, { cwd })
const textOf = (name: string) => readFileSync(join(cwd, name), 'latin1')
const FILES = ['html', 'pdf', 'csv', 'md', 'json'].map((format) => `out/report.${format}`)

let over: Awaited<ReturnType<typeof run>>
let window: Awaited<ReturnType<typeof openInBrowser>>

beforeAll(async () => {
  mkdirSync(join(cwd, 'art'))
  const art = join(cwd, 'art', `${NAME}.png`)
  writeFileSync(art, pngOf(picture('.aa.', 'abba', 'abba', '.aa.')))
  const scene = ['--technique', 'none,two-draw,one-pass', ...settings({ screen: [320, 180], count: 6 })]
  const outs = FILES.flatMap((file) => ['--out', file])
  over = await run('compare', art, ...scene, '--no-timing', '--budget-draws', '11', '--budget-ms', '50', ...outs)
  window = await openInBrowser([join(cwd, FILES[0])], { permissions: ['clipboard-read', 'clipboard-write'] })
  window.page.setDefaultTimeout(PATIENT.timeout)
})

afterAll(async () => {
  await window.close()
  rmSync(cwd, { recursive: true })
})

test('a run over budget exits with 1, once every report is written, and none holds an absolute path', () => {
  expect(over).toMatchObject({ status: 1, stdout: expect.stringContaining('! two-draw is over the 11 draw calls') })
  expect(over.stdout).toContain('50 ms budget')
  for (const file of FILES) expect(textOf(file), file).not.toContain(cwd)
  expect(runIn(textOf(FILES[0])).preset.inputs[0].path).toBe(`../art/${NAME}.png`)
  expect(textOf(FILES[1])).toMatch(/^%PDF-[^]*\/DCTDecode[^]*%%EOF/)
})

test('an HTML report opens again, passes a looser budget, and diffs', async () => {
  const limits = ['--set', 'count=5', '--budget-draws', '11']
  const again = await run('compare', FILES[0], ...limits, '--no-timing', '--json', '--out', 'again.json')
  expect(again.status).toBe(0)
  expect(again.json().check.failures).toEqual([])
  expect((await run('diff', FILES[0], FILES[4], '--json')).json().changes).toEqual([])
  const { stdout } = await run('diff', FILES[0], 'again.json')
  expect(stdout).toMatch(/count +6 +5\n[^]*two-draw +Draw calls +counted +12 +10 +better/)
  expect(await run('diff', FILES[0], FILES[2])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('report.csv'),
  })
})

test('the page works offline, in order, with names as text and a wipe', async () => {
  const page = await window.page.context().browser()!.newPage({ offline: true })
  onTestFinished(() => page.close())
  const faults: string[] = []
  page.on('console', (message) => faults.push(message.text()))
  page.on('request', (request) => request.isNavigationRequest() || faults.push(request.url()))
  await page.goto(pathToFileURL(join(cwd, FILES[0])).href)
  expect(await page.locator('h1').textContent()).toContain(NAME)
  expect((await page.locator('h2').allTextContents()).join('|')).toMatch(
    /^Verdict\|The budget check failed.*Pictures.*Draw calls.*All phones.*Findings\|Settings\|Method/,
  )
  const widths = await page
    .locator('img')
    .evaluateAll((images) => images.map((image) => (image as HTMLImageElement).naturalWidth))
  expect(Math.min(...widths)).toBe(320)
  await page.getByLabel('Left picture', { exact: true }).selectOption('Two-draw')
  expect(await page.getByAltText('The left picture').getAttribute('src')).toBe(
    await page.getByAltText('The scene with Two-draw').getAttribute('src'),
  )
  await page.getByRole('slider').press('Home')
  expect(await page.locator('.wipe-pictures').getAttribute('style')).toMatch(/--at: 0%/)
  expect(faults).toEqual([])
  await expect(page.addScriptTag({ content: 'document.title = 1' })).rejects.toThrow('Content Security Policy')
})

test('the window pins a run, shows what a change did, and keeps both in its history', async () => {
  const { page } = window
  const { button, type } = controlsOf(() => page)
  await button('Pin').click()
  await button('Changes').waitFor()
  await type('Sprites', '4')
  await page.locator('body[data-figures=measured]').waitFor()
  await button('Changes').click()
  const dialog = page.getByRole('dialog')
  await dialog.getByAltText('After').waitFor()
  expect(await dialog.innerText()).toMatch(/count\s+6\s+4[^]*two-draw\s+Draw calls\s+counted\s+12\s+8\s+better/)
  expect(await dialog.getByAltText('After').getAttribute('src')).not.toBe(
    await dialog.getByAltText('Before').getAttribute('src'),
  )
  await dialog
    .getByRole('listitem')
    .filter({ hasText: NAME, hasNotText: 'pinned' })
    .first()
    .getByRole('button')
    .first()
    .click()
  await dialog.getByText('Nothing changed').waitFor()
  await button('Close').click()
})

test('the window copies a chart, and saves a report of what it shows', async () => {
  const { page } = window
  await page.getByRole('region', { name: 'Draw calls' }).getByRole('button', { name: /^Copy/ }).click()
  await page.getByRole('button', { name: 'Copied' }).waitFor()
  expect(await page.evaluate(async () => (await navigator.clipboard.read())[0].types)).toEqual(['image/png'])

  const download = page.waitForEvent('download')
  await page.getByRole('button', { name: 'Export', exact: true }).click()
  await page.getByRole('button', { name: 'HTML report' }).click()
  const saved = readFileSync(await (await download).path(), 'utf8')
  expect((await download).suggestedFilename()).toMatch(/^[a-z0-9-]+\.html$/)
  expect(runIn(saved).results[1].counted.drawCalls).toBe(8)
  expect(saved.match(/data:image\/jpeg/g)).toHaveLength(3)
})
