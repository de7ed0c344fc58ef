import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { describeParams } from '../../core/preset/params.ts'
import { referencePage } from '../../scripts/reference.ts'

test('the reference is what `npm run docs` writes', () => {
  expect(readFileSync('docs/reference/parameters.md', 'utf8').replaceAll('\r\n', '\n')).toBe(referencePage())
})

test.each(['sprites', 'garden', 'model'] as const)('it has every parameter of %s, with its range', (scene) => {
  const page = referencePage()
  const paths = describeParams(scene).flatMap(({ path, fields = [] }) => [
    path,
    ...fields.map((field) => `${path}.<id>.${field.path}`),
  ])
  expect(paths.filter((path) => !page.includes(`| \`${path}\` |`))).toEqual([])
  expect(page).not.toContain('undefined')
})
