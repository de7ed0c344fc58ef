import { readdirSync } from 'node:fs'
import { expect, test } from 'vitest'
import { escapeMarkdown } from '../../core/features/report/markdown.ts'
import { reportContent } from '../../main/report.ts'
import { RunStore } from '../../main/store/runs.ts'
import { folderWith } from '../support/fixtures.ts'
import { HOSTILE_NAME, recordedRun } from '../support/run.ts'

const textOf = async (format: 'csv' | 'md', run = recordedRun(), name = HOSTILE_NAME) =>
  (await reportContent(format, { run, name }, () => Promise.reject(new Error('nothing is printed')))) as string

test('CSV has a row for each technique on each phone, with numbers as numbers and no formula', async () => {
  const run = recordedRun()
  run.results[1].measured!.extraGpuMs = { value: -0.25, low: -1, high: 1e-9 }
  const [head, ...rows] = (await textOf('csv', run)).trimEnd().split('\r\n')
  expect(head).toMatch(/^\uFEFFScene,Technique,.*,Draw calls \(counted\),.*,GPU here ms \(measured\),/)
  expect(rows).toHaveLength(6)
  expect(rows[2]).toContain(`"'${HOSTILE_NAME.replaceAll('"', '""')}",two-draw,,mali-g52mc2,`)
  expect(rows[2]).toContain(',-0.25,-1,0,')
  const cellsIn = (row: string) => row.replace(/"[^"]*"/g, '').split(',').length
  expect(new Set([head, ...rows].map(cellsIn)).size).toBe(1)
})

test.each([
  ['a|b *c* `d` [e](f) _g_', 'a\\|b \\*c\\* \\`d\\` \\[e\\](f) \\_g\\_'],
  ['<b>&amp;', '&lt;b&gt;&amp;amp;'],
  ['a\n\n# b\x1b[0m', 'a \\# b \\[0m'],
  ['@lead #7 https://x www.x', '@&#8288;lead \\#&#8288;7 https:&#8288;//x www&#8288;.x'],
  ['1. first', '1\\. first'],
  ['+0.8 ms (0.6 to 1.2)', '+0.8 ms (0.6 to 1.2)'],
])('Markdown keeps %j as text', (text, escaped) => {
  expect(escapeMarkdown(text)).toBe(escaped)
})

test('Markdown starts with the verdict, marks its figures, and fits in a comment', async () => {
  const run = recordedRun()
  for (let i = 0; i < 5000; i++)
    run.findings.push({ code: 'x', severity: 'info', subject: HOSTILE_NAME, message: `Object ${i} casts nothing.` })
  const text = await textOf('md', run)
  expect(text).toMatch(/^## Shadows for .*\n\n\*\*One-pass fits/)
  expect(text).toMatch(/\| Draw calls \(counted\) \|.*\| Textures \(estimated\) \|[^]*\| Two-draw \| 16 \|/)
  expect(text).not.toMatch(/<img|<\/script/)
  expect(text.length).toBeLessThan(65_536)
})

test('the history drops its oldest runs, but none that is pinned to make room for others', () => {
  const at = folderWith({})
  const store = new RunStore(expect.unreachable, at('runs'), { runs: 2, bytes: 1e6 })
  const run = recordedRun()
  const { id } = store.keep({ name: 'pin', run, pictures: {} }, 0)
  for (const time of [1, 2, 3]) store.keep({ name: `run ${time}`, run }, time)
  expect(store.list().map(({ name }) => name)).toEqual(['run 3', 'run 2', 'pin'])
  expect(store.read(id)).toEqual({ name: 'pin', run, pictures: {} })

  new RunStore(expect.unreachable, at('runs'), { runs: 2, bytes: 100 }).keep({ name: 'large', run }, 4)
  expect(readdirSync(at('runs'))).toHaveLength(4)
})
