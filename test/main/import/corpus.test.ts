import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { hasAlpha } from '../../../core/base/image.ts'
import { importArt } from '../../../main/import/art.ts'
import { summarize } from '../../../main/import/summary.ts'

interface Entry {
  path: string
  kind: string
  format: string
  expect: object
}

const corpus = process.env.SHADOWBENCH_CORPUS

function entriesOf(kind: string) {
  const manifest = JSON.parse(readFileSync(join(corpus!, 'manifest.json'), 'utf8')) as Entry[]
  const entries = manifest.filter((entry) => entry.kind === kind)
  expect(entries).not.toHaveLength(0)
  return entries
}

describe.skipIf(!corpus)('files from real projects', () => {
  test.each(['atlas', 'image'])("every %s gives its manifest's answer", async (kind) => {
    for (const entry of entriesOf(kind)) {
      const art = await importArt([join(corpus!, entry.path)])
      const { frames, pages } = art.atlas
      const { width, height } = pages[0].image
      const answer = { sprites: frames.length, pages: pages.length, width, height, hasAlpha: hasAlpha(pages[0].image) }
      expect
        .soft({ kind: art.kind, format: art.format, ...answer }, entry.path)
        .toMatchObject({ kind, format: entry.format, ...entry.expect })
    }
  })

  test("every model gives its manifest's answer, with nothing left out", async () => {
    for (const { path, format, ...entry } of entriesOf('model')) {
      const summary = await summarize({ inputs: [path], folder: corpus!, appFolder: '' })
      expect.soft(summary, path).toMatchObject({ kind: 'model', format, findings: [], ...entry.expect })
    }
  })
})
