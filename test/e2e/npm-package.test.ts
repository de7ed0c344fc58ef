import { cpSync, readdirSync, readFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { expect, test } from 'vitest'
import { command } from '../support/app.ts'
import { execute, settings } from '../support/command.ts'
import { folderWith } from '../support/fixtures.ts'

test.runIf(process.platform !== 'win32')("the tarball works as a project's only dependency", async () => {
  // Without its scripts, or packing would build again.
  const { scripts: _, ...manifest } = JSON.parse(readFileSync('package.json', 'utf8'))
  const at = folderWith({ 'source/package.json': JSON.stringify(manifest), 'my game/package.json': '{}' })
  cpSync(dirname(dirname(command)), at('source/dist'), { recursive: true })
  const tarball = (await execute('npm', ['pack', '--silent'], { cwd: at('source') })).stdout.trim()
  await execute('npm', ['install', '--offline', '--no-audit', at(`source/${tarball}`)], { cwd: at('my game') })
  expect(readdirSync(at('my game/node_modules')).filter((name) => !name.startsWith('.'))).toEqual(['shadowbench'])
  const args = ['compare', 'sprites', ...settings({ count: 2, screen: [64, 64] }), '--technique', 'two-draw']
  const { json } = await execute(at('my game/node_modules/.bin/shadowbench'), [...args, '--no-timing', '--json'])
  expect(json().results[0].counted.drawCalls).toBe(4)
})
