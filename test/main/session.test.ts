import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { setTimeout } from 'node:timers/promises'
import { expect, onTestFinished, test, vi } from 'vitest'
import { ArtWatcher } from '../../main/api/art-watcher.ts'
import { SessionStore } from '../../main/store/session.ts'
import { folderWith } from '../support/fixtures.ts'

test('recent files are the newest ten, each once, and are there at the next start', () => {
  const folder = folderWith({})('not yet made')
  const store = new SessionStore(expect.unreachable, folder)
  for (const name of 'abcdefghijkle') store.addRecent([name])
  store.flush()
  const next = new SessionStore(expect.unreachable, folder)
  expect(next.now.recent.join('')).toBe('elkjihgfdc')
})

test('the watcher sees every way of saving, and nothing beside the art', async () => {
  const at = folderWith({ 'a.png': '1', 'loose/b.png': '1' })
  const onChange = vi.fn<() => void>()
  const watcher = new ArtWatcher(onChange)
  onTestFinished(() => watcher.follow([]))
  await watcher.follow([at('a.png'), at('loose')])
  for (const name of ['other.png', 'loose/.hidden']) writeFileSync(at(name), '2')
  await setTimeout(600)
  expect(onChange).not.toHaveBeenCalled()
  for (const save of [
    () => renameSync(at('other.png'), at('a.png')),
    () => rmSync(at('a.png')),
    () => writeFileSync(at('a.png'), '33'),
    () => (mkdirSync(at('loose/new')), writeFileSync(at('loose/new/c.png'), '4')),
  ]) {
    onChange.mockClear()
    save()
    await vi.waitFor(() => expect(onChange).toHaveBeenCalled(), 20_000)
  }
})
