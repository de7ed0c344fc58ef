import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { hasAlpha } from '../../../core/scene/image.ts'
import { importArt } from '../../../main/import/art.ts'

interface Entry {
  path: string
  kind: string
  format: string
  expect: object
}

const corpus = process.env.SHADOWBENCH_CORPUS

describe.skipIf(!corpus)('files from real projects', () => {
  test.each(['atlas', 'image'])("every %s gives its manifest's answer", async (kind) => {
    const manifest = JSON.parse(readFileSync(join(corpus!, 'manifest.json'), 'utf8')) as Entry[]
    const entries = manifest.filter((entry) => entry.kind === kind)
    expect(entries).not.toHaveLength(0)
    for (const entry of entries) {
      const art = await importArt([join(corpus!, entry.path)])
      const { frames, pages } = art.atlas
      const { width, height } = pages[0].image
      const answer = { sprites: frames.length, pages: pages.length, width, height, hasAlpha: hasAlpha(pages[0].image) }
      expect
        .soft({ kind: art.kind, format: art.format, ...answer }, entry.path)
        .toMatchObject({ kind, format: entry.format, ...entry.expect })
    }
  })
})
