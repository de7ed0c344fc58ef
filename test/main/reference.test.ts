import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { referencePage } from '../../scripts/reference.ts'

test('the reference is what `npm run docs` writes', () => {
  expect(readFileSync('docs/reference.md', 'utf8').replaceAll('\r\n', '\n')).toBe(referencePage())
})
