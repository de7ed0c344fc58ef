/** Sharing on the command line, and the window's library. */
import { copyFileSync, readFileSync, rmSync } from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { openInBrowser } from '../support/app.ts'
import { shadowbench } from '../support/command.ts'
import { folderWith, picture, pngOf } from '../support/fixtures.ts'
import { controlsOf, PATIENT } from '../support/window.ts'

const SMALL = {
  version: 1,
  scene: 'sprites',
  techniques: ['none', 'one-pass'],
  params: { count: 3, screen: [96, 64] },
}
const FILES = { 'small.json': JSON.stringify(SMALL), 'dot.png': pngOf(picture('.a.', 'abc')) }

test('a bundle repeats a run in another folder, and a text holds its settings', async () => {
  const [here, there] = [folderWith(FILES), folderWith({})]
  copyFileSync('test/core/cost/profile-v1.json', here('phone.json'))
  const inputs = ['small.json', 'dot.png', '--gpu', 'phone.json', '--set', 'shadow.softness=2']
  const compare = (args: string[], cwd: string) => shadowbench(['compare', ...args, '--no-timing', '--json'], { cwd })
  const [first, text] = await Promise.all([
    compare(inputs, here()),
    shadowbench(['share', ...inputs], { cwd: here() }),
    shadowbench(['share', ...inputs, '--out', there('a.shadowbench')], { cwd: here() }),
  ])
  const [second, pasted, refused, list] = await Promise.all([
    compare(['a.shadowbench'], there()),
    shadowbench(['inspect', text.stdout.replace(/.{40}/g, '$&\n '), '--json'], { cwd: there() }),
    shadowbench(['share', 'a.shadowbench', '--out', 'a.shadowbench', '--force'], { cwd: there() }),
    shadowbench(['presets', '--json']),
  ])
  expect(second.json().results).toEqual(first.json().results)
  expect(pasted.json().preset).toMatchObject({ params: first.json().preset.params, gpus: first.json().preset.gpus })
  expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining('never overwritten') })
  expect(list.json()).toContainEqual(expect.objectContaining({ id: 'garden-wars' }))
})

test('the library saves, renames, duplicates, deletes, shares and imports', PATIENT, async () => {
  const at = folderWith(FILES)
  const options = { viewport: { width: 1280, height: 720 }, permissions: ['clipboard-read', 'clipboard-write'] }
  const { page, close } = await openInBrowser([at('small.json')], options)
  onTestFinished(() => close().then(() => {}))
  const { button, field, type, drop } = controlsOf(() => page)
  const dialog = page.getByRole('dialog', { name: 'Presets' })
  const click = (name: string) => dialog.getByRole('button', { name, exact: true }).click()
  const yours = () => dialog.getByRole('group', { name: 'Yours' }).getByRole('button').allTextContents()
  const expectYours = (...names: string[]) => expect.poll(yours, PATIENT).toEqual(names)
  const expectArt = (name: RegExp) =>
    expect.poll(() => page.getByTestId('scene-name').textContent(), PATIENT).toMatch(name)

  await expectArt(/woodland/)
  await drop('dot.png', FILES['dot.png'])
  await expectArt(/dot/)
  await button('Presets').click()
  await type('Name', '<b>Dot</b>')
  await click('Save')
  await click('Duplicate')
  await expectYours('<b>Dot</b>', '<b>Dot</b> 2')
  await expect.poll(() => field('Name').inputValue()).toBe('<b>Dot</b> 2')
  await type('Name', 'Another')
  await expectYours('<b>Dot</b>', 'Another')
  await click('Delete')
  await expectYours('<b>Dot</b>')
  await click('Undo')
  await expectYours('<b>Dot</b>', 'Another')

  await click('Another')
  await click('Copy as text')
  await dialog.getByText('Copied.').waitFor()
  const [download] = await Promise.all([page.waitForEvent('download'), click('Export with art')])
  expect(download.suggestedFilename()).toBe('another.shadowbench')
  await download.saveAs(at('another.shadowbench'))
  const [json] = await Promise.all([page.waitForEvent('download'), click('Export JSON')])
  expect(JSON.parse(readFileSync(await json.path(), 'utf8'))).toMatchObject({
    name: 'Another',
    inputs: [{ path: 'dot.png' }],
  })

  await type('Shared text', 'shadowbench:v1.AAAAAAAA')
  await dialog.getByRole('alert').getByText('cut off or changed').waitFor()
  await click('Close')
  await type('Shadows get', '5')
  await button('Presets').click()
  await field('Shared text').press('ControlOrMeta+V')
  await dialog.waitFor({ state: 'hidden' })
  expect(await field('Shadows get').inputValue()).toBe('2')
  await expectArt(/dot/)

  await type('Shadows get', '3')
  await button('Presets').click()
  await click('Another')
  await click('Update')
  await dialog.getByText('Replaced Another.').waitFor()
  await type('Description', 'Three')
  await expectYours('<b>Dot</b>', 'Another')
  await click('Close')
  await type('Shadows get', '4')
  await button('Presets').click()
  await click('Another')
  expect(await field('Description').inputValue()).toBe('Three')
  await click('Open')
  await expect.poll(() => field('Shadows get').inputValue(), PATIENT).toBe('3')

  await drop('small.json', Buffer.from(FILES['small.json']))
  await expectArt(/woodland/)
  await button('Presets').click()
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), click('Import')])
  await chooser.setFiles(at('another.shadowbench'))
  await expectYours('<b>Dot</b>', 'Another', 'Another 2')
  rmSync(at('another.shadowbench'))
  await click('Another 2')
  await click('Open')
  await dialog.waitFor({ state: 'hidden' })
  await expectArt(/dot/)
})
