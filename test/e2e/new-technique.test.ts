/** Builds the app with one more folder and one more entry in the list of techniques, and uses it. */
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { afterAll, expect, onTestFinished, test } from 'vitest'
import { TARGET_IDS } from '../../core/engines/targets.ts'
import { bundle } from '../../scripts/bundle.ts'
import { openInBrowser } from '../support/app.ts'
import { execute, settings } from '../support/command.ts'
import { folderWith, pngOf } from '../support/fixtures.ts'
import { paint, RED } from '../support/sprites.ts'
import { controlsOf, keepScreenshot, soon } from '../support/window.ts'

const dist = mkdtempSync(join(tmpdir(), 'shadowbench-toy-'))
afterAll(() => rmSync(dist, { recursive: true }))

const TOY = JSON.stringify(resolve('test/support/toy-technique/toy.ts'))
await bundle(dist, () => [
  {
    name: 'register the toy',
    transform: (code, id) =>
      id.endsWith('core/preset/techniques.ts')
        ? `import { bareToy, toy } from ${TOY}\n${code}\nspriteTechniques.push(toy, bareToy)`
        : undefined,
  },
])
const program = join(dist, 'main', 'shadowbench.cjs')

const SCENE = ['square.png', ...settings({ count: 1, screen: [96, 64], 'shadow.softness': 0, 'shadow.offset': [6, 4] })]

function inFolder() {
  const at = folderWith({ 'square.png': pngOf(paint(32, 32, () => RED)) })
  return { at, run: (...args: string[]) => execute(process.execPath, [program, ...args], { cwd: at() }) }
}

test('it is compared, priced and recommended', async () => {
  const { at, run } = inFolder()
  const { stdout } = await run('compare', ...SCENE, '--technique', 'toy', '--no-timing', '--out', 'run.json')
  const [{ counted, predictions }] = JSON.parse(readFileSync(at('run.json'), 'utf8')).results
  expect(counted).toMatchObject({ drawCalls: 2, vertices: 12, fragments: 2 * 32 * 32 })
  expect(predictions[0].extraGpuMs.value).toBeGreaterThan(0)
  expect(stdout).toContain('Toy fits')
})

test('it is tuned over its own space, and every target exports the tuned value', async () => {
  const { at, run } = inFolder()
  const tuned = await run('tune', ...SCENE, '--technique', 'toy', '--budget-ms', '2', '--out', 'tuned.json')
  expect(tuned.stdout).toMatch(/^Toy \(strength 1\).* within 2 ms.*looks 100.0%/s)
  for (const target of TARGET_IDS) {
    const { technique, files } = (
      await run('export', 'tuned.json', '--target', target, '--out', target, '--json')
    ).json()
    expect(technique).toBe('toy')
    expect(files.map((file: string) => readFileSync(at(file), 'utf8')).join()).toContain('color.a, 1.0), isShadow)')
  }
})

test('what it cannot follow rules it out, and one with no search space is tried as it is set', async () => {
  const { run } = inFolder()

  expect(await run('tune', ...SCENE, '--technique', 'toy', '--needs', 'sprites-turn')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^Every technique is ruled out.*Toy is out. A toy stands still./s),
  })
  expect((await run('tune', ...SCENE, '--technique', 'bare-toy', '--json')).json().best).toMatchObject({
    technique: 'bare-toy',
    fits: true,
  })
  expect(await run('export', ...SCENE, '--technique', 'bare-toy', '--target', 'glsl', '--out', 'out')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/"bare-toy" has no export.*one-pass-tight, toy$/m),
  })
})

test('the window has its switch, its parameter and its export', async () => {
  const preset = { version: 1, scene: 'sprites', techniques: ['toy'], params: { count: 1, screen: [96, 64] } }
  const at = folderWith({ 'toy.json': JSON.stringify(preset) })
  const { page, close } = await openInBrowser([at('toy.json')], {}, { program })
  onTestFinished(close)
  const group = page.getByRole('group', { name: 'Toy technique', exact: true })
  expect(await group.getByRole('textbox', { name: 'Strength' }).inputValue()).toBe('0.5')
  const { button, figuresAreIn } = controlsOf(() => page)
  await figuresAreIn()
  await button('Export').click()
  await soon(() => page.getByLabel('Technique to export').locator('option:checked').textContent()).toBe(
    'Toy (recommended)',
  )
  await keepScreenshot(page, 'new-technique')
})
