import { readFileSync } from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { runIn } from '../../core/features/report/record.ts'
import { openInBrowser } from '../support/app.ts'
import { shadowbench } from '../support/command.ts'
import { folderWith } from '../support/fixtures.ts'
import { controlsOf, keepScreenshot, PATIENT } from '../support/window.ts'

test('once scored, the window gives the verdict that the command line does, and reports the scores', async () => {
  const params = { screen: [320, 180], tiles: 7 }
  const preset = { version: 1, scene: 'garden', techniques: ['baked', 'real-time'], budget: { ms: 0.5 }, params }
  const at = folderWith({ 'garden.json': JSON.stringify(preset) })
  const { page, close } = await openInBrowser([at('garden.json')])
  onTestFinished(close)
  page.setDefaultTimeout(PATIENT.timeout)
  const { button } = controlsOf(() => page)
  const verdict = page.getByTestId('verdict')
  await verdict.getByText('Looks were not scored').waitFor()
  await button('Score the looks').click()
  await verdict.getByText('For a better look').waitFor()
  await keepScreenshot(page, 'window-verdict')

  const headline = await verdict.getByRole('status').innerText()
  expect(headline).toMatch(/^Baked mask fits: looks \d/)
  expect((await shadowbench(['compare', at('garden.json'), '--no-timing', '--looks'])).stdout).toContain(headline)
  await button('Export').click()
  const [file] = await Promise.all([page.waitForEvent('download'), button('JSON run record').click()])
  const { results } = runIn(readFileSync(await file.path(), 'utf8'))
  expect(results[1].looks).toBeGreaterThan(results[0].looks!)
})
