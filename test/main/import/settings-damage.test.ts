/** Settings files that are cut off, mislabelled, mutated or vast give valid tiers or an InputError, and soon. */
import fc from 'fast-check'
import { writeFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { InputError } from '../../../core/base/errors.ts'
import { LIMITS } from '../../../core/base/limits.ts'
import { tierSchema } from '../../../core/engines/shared/tier.ts'
import { importSettings, type ImportedSettings } from '../../../main/import/settings/settings.ts'
import { folderWith, picture, pngOf } from '../../support/fixtures.ts'
import {
  openFile,
  openProjectOf,
  SETTINGS_SAMPLES,
  unityAsset,
  unityLevel,
  unityQuality,
  unrealProfile,
  URP_ASSET,
} from '../../support/settings.ts'

/** Opens one text after another under a name. Null for a refusal, which must name the file. */
function opener(name: string) {
  const path = folderWith({})(name)
  return async (text: string): Promise<ImportedSettings | null> => {
    writeFileSync(path, text)
    const result = await importSettings([path]).catch((error: unknown) => {
      if (error instanceof InputError && error.message.startsWith(`${name}: `)) return null
      throw error
    })
    for (const tier of result?.tiers ?? []) tierSchema.parse(tier)
    return result
  }
}

const MARKS = '\n \t"\'[]{}():=;#-+.!&*|>\\@'.split('')
const WORDS = ['', '-1', '0', '1e999', '99999', '0.5', 'NaN', '__proto__', 'constructor', '*a', '&a ', '---', '影']
const mutation = fc.record({
  at: fc.nat(),
  drop: fc.nat(2),
  put: fc.oneof(fc.constantFrom(...MARKS, ...WORDS), fc.nat()),
})

/** Replaces a few tokens with a mark, an awkward word, or another token of the same file. */
function mutated(text: string, mutations: { at: number; drop: number; put: string | number }[]) {
  const tokens = text.match(/[\w.]+|[^]/g)!
  for (const { at, drop, put } of mutations) {
    tokens.splice(at % tokens.length, drop, typeof put === 'string' ? put : tokens[put % tokens.length])
  }
  return tokens.join('')
}

test.each(SETTINGS_SAMPLES)('%s, mutated, gives valid tiers or a refusal', async (_, name, text) => {
  const open = opener(name)
  const outcomes = new Set<boolean>()
  await fc.assert(
    fc.asyncProperty(fc.array(mutation, { minLength: 1, maxLength: 4 }), async (mutations) => {
      outcomes.add((await open(mutated(text, mutations))) === null)
    }),
    { seed: 7, numRuns: 120 },
  )
  expect(outcomes.size).toBe(2)
})

describe('a file that is cut off', () => {
  const gistOf = ({ tiers }: ImportedSettings) => tiers.map(({ name, android, patch }) => ({ name, android, patch }))

  test.each(SETTINGS_SAMPLES.slice(0, 2))('in %s never gives other tiers without a word', async (_, name, text) => {
    const open = opener(name)
    const whole = gistOf((await open(text))!)
    const lineEnds = [...text.matchAll(/\n|:|\d/g)].map(({ index }) => index + 1)
    for (const end of lineEnds) {
      const cut = await open(text.slice(0, end))
      if (!cut || cut.findings.some(({ code }) => code === 'settings-incomplete')) continue
      expect(gistOf(cut), `cut at ${end}`).toEqual(whole)
    }
  })

  test.each([
    ['project.godot', 'config_version=5\n[rendering]\ntextures/filter=', /line 3 is "textures\/filter="/],
    ['DefaultScalability.ini', '[ShadowQuality@1]\nr.Shadow.MaxCSM', /line 2 has no value; the file may be cut off/],
    ['DefaultDeviceProfiles.ini', '[Android DeviceProfile]\n+CVars=r.Shadow.Max', /line 2 has no value/],
    ['DefaultDeviceProfiles.ini', '[Android DeviceProfile]\n[Android_Lo', /line 2 has no closing \]/],
  ])('%s is refused where the cut shows', async (name, text, cause) => {
    await expect(openFile(name, text)).rejects.toThrow(cause)
  })
})

const guid = 'a'.repeat(32)
const unityProject = {
  'ProjectSettings/QualitySettings.asset': unityQuality([unityLevel('Only', `{fileID: 1, guid: ${guid}}`)], 0),
  'Assets/A.asset': URP_ASSET,
  'Assets/A.asset.meta': `guid: ${guid}\n`,
}
const graphics = (body: string) => ({
  ...unityProject,
  'ProjectSettings/GraphicsSettings.asset': unityAsset(`GraphicsSettings:\n  m_ObjectHideFlags: 0\n${body}`),
})
const profiles = { 'Config/DefaultDeviceProfiles.ini': unrealProfile('Android') }

test.each([
  ['A.asset: the file is empty', { ...unityProject, 'Assets/A.asset': '' }],
  ['GraphicsSettings.asset: m_CustomRenderPipeline is missing', graphics('')],
  ['m_Automatic is missing', graphics('  m_CustomRenderPipeline: {fileID: 0}\n  m_TierSettings:\n  - m_Tier: 1\n')],
  ['B.asset: the file is empty', { 'A.asset': URP_ASSET, 'B.asset': '' }],
  ['B.asset: the file has an unresolved merge', { 'A.asset': URP_ASSET, 'B.asset': `${URP_ASSET}<<<<<<< HEAD\n` }],
  [
    'B.asset: m_MainLightShadowmapResolution is missing',
    { 'A.asset': URP_ASSET, 'B.asset': URP_ASSET.split('  k_')[0] },
  ],
  [
    'DefaultScalability.ini: there are no Unreal',
    { ...profiles, 'Config/DefaultScalability.ini': '<html>Not found\n' },
  ],
  ['DefaultEngine.ini: the file is empty', { 'Config/DefaultEngine.ini': '' }],
])('one damaged file refuses its whole folder: %s', async (cause, files) => {
  await expect(openProjectOf(files)).rejects.toThrow(cause)
})

test("an Unreal project's layer may be empty, or hold only comments or other sections", async () => {
  const layers = { 'Config/DefaultEngine.ini': '; Ours\n\n[URL]\nPort=1\n', 'Config/DefaultScalability.ini': '' }
  expect((await openProjectOf({ ...profiles, ...layers })).tiers).toHaveLength(1)
})

test.each(['QualitySettings.asset', 'project.godot', 'DefaultEngine.ini'])(
  '%s refuses what is not settings',
  async (name) => {
    await expect(openFile(name, ' \n')).rejects.toThrow(`${name}: the file is empty`)
    await expect(openFile(name, pngOf(picture('a')))).rejects.toThrow(/binary|not text/)
    for (const text of ['{"frames": {}}', '<html>\n<p>Not found\n']) {
      await expect(openFile(name, text)).rejects.toThrow(InputError)
    }
  },
)

describe('a vast file', () => {
  const times = (count: number, line: (index: number) => string) =>
    Array.from({ length: count }, (_, i) => line(i)).join('')
  const quality = unityQuality([unityLevel('Only')], 0)
  const run = (text: string) => text.repeat(2 ** 20 / text.length)

  // Work that grew with the square of these would take from minutes to hours, and never finish the test.
  test.each<[string, string, () => string, number | null]>([
    ['blank lines', 'a.ini', () => `${run('\n')}x`, null],
    ['spaces in a heading', 'a.ini', () => `[SystemSettings]\n[a${run(' ')}b]\n`, 1],
    ['an open heading', 'a.ini', () => `[${run(' ')}`, null],
    ['digits', 'a.ini', () => `[SystemSettings]\nr.ShadowQuality=${run('1')}x\n`, null],
    [
      'variables',
      'a.ini',
      () =>
        unrealProfile(
          'Android',
          times(50_000, (i) => `+CVars=r.a${i}=1\n-CVars=b\n`),
        ),
      1,
    ],
    ['blank lines', 'project.godot', () => `config_version=5${run('\n')}`, 1],
    ['escapes', 'project.godot', () => `config_version=5\na="${run('\\"')}`, null],
    ['faults on a line', 'a.asset', () => quality + 'a: b: '.repeat(20_000), null],
    ['nesting', 'a.asset', () => `${quality}  x: ${'['.repeat(20_000)}`, null],
    [
      'aliases',
      'a.asset',
      () => `${quality}  a0: &a0 [x]\n${times(99, (i) => `  a${i + 1}: &a${i + 1} [*a${i}, *a${i}]\n`)}`,
      1,
    ],
  ])('of %s, as %s, is read or refused', async (_, name, textOf, tiers) => {
    expect((await opener(name)(textOf()))?.tiers.length ?? null).toBe(tiers)
  })

  test.each<[string, string, () => string]>([
    ['the limit is 32 MiB', 'a.ini', () => ' '.repeat(LIMITS.settingsBytes + 1)],
    ['the limit is 2 MiB', 'a.asset', () => quality + run('#').repeat(2)],
    [
      'there are 1025 tiers; the limit is 1024',
      'a.asset',
      () => unityQuality([times(1025, (i) => `  - name: L${i}\n`)]),
    ],
    ['there are 1025 tiers; the limit is 1024', 'a.ini', () => times(1025, (i) => unrealProfile(`P${i}`))],
  ])('is told that %s', async (cause, name, textOf) => {
    await expect(openFile(name, textOf())).rejects.toThrow(cause)
  })
})
