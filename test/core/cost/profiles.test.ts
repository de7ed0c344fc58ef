import { describe, expect, test } from 'vitest'
import { InputError } from '../../../core/base/errors.ts'
import { gpuProfileSchema } from '../../../core/cost/profile.ts'
import {
  builtInProfiles,
  DEFAULT_GPU,
  findProfile,
  leadProfile,
  profilesOf,
  searchProfiles,
} from '../../../core/cost/profiles.ts'
import benchmarks from '../../../presets/gpus/benchmarks.json'
import fitted from '../../../presets/gpus/profiles.json'
import specs from '../../../presets/gpus/specs.json'
import { fitProfiles } from '../../../scripts/fitting/profiles.ts'
import { FITTED_RATES, peaksOf } from '../../../scripts/fitting/published.ts'
import firstFormat from './profile-v1.json'
import { roundGpu } from './work.ts'

const find = (query: string) => findProfile(query, builtInProfiles)
const idsOf = (profiles: { id: string }[]) => profiles.map(({ id }) => id)

test('a phone that is named stands alone where its system takes its shadows away', () => {
  const lumia = find('Lumia 630')
  expect(lumia).toMatchObject({ id: 'adreno305-lumia-630', devices: ['Lumia 630'], rates: find('adreno305').rates })
  expect(idsOf(['Moto G (2013)', 'Adreno 305', 'iPhone 4'].map(find))).toEqual(['adreno305', 'adreno305', 'sgx535'])
  expect(idsOf(profilesOf({ gpus: ['Lumia 630', 'adreno305'], profiles: [lumia] }))).toEqual([lumia.id, 'adreno305'])
})

describe('built-in profiles', () => {
  test('are twenty, newest first, and survive being stored', () => {
    const years = builtInProfiles.map(({ year }) => year)
    expect(new Set(idsOf(builtInProfiles)).size).toBe(20)
    expect(years).toEqual([...years].sort((a, b) => b - a))
    expect(JSON.parse(JSON.stringify(builtInProfiles)).map((each: unknown) => gpuProfileSchema.parse(each))).toEqual(
      builtInProfiles,
    )
  })

  test('are what `npm run fit` writes', () => {
    expect(fitted).toEqual(fitProfiles())
  })

  test('stay within their peaks, and blend no faster than they fill', () => {
    for (const spec of specs.gpus) {
      const { rates } = find(spec.id)
      for (const name of FITTED_RATES) {
        const { value, sources } = peaksOf(spec)[name]
        const end = sources.includes('estimate') ? 'value' : 'high'
        expect(rates[name][end], `${spec.id} ${name}`).toBeLessThan(value * 1.005)
      }
      expect(rates.alu32.value, spec.id).toBeLessThanOrEqual(rates.alu16.value)
      expect(rates.blendedFill.value, spec.id).toBeLessThanOrEqual(rates.fill.value)
    }
  })

  test('keep near a GPU’s own measurement, and widen as evidence thins', () => {
    const [own, family, maker] = ['mali-t830mp1', 'mali-g57mc2', 'mali-g52mc2'].map(find)
    // It drew 880,000 triangles in 110 ms.
    expect(own.rates.triangles.value / 8).toBeCloseTo(1, 0.5)
    const [narrow, middling, wide] = [own, family, maker].map(
      ({ rates: { triangles } }) => triangles.high / triangles.low,
    )
    expect(narrow).toBeLessThan(middling)
    expect(middling).toBeLessThan(wide)
    expect([own, family, maker].map(({ sources }) => sources['rates.triangles'].note.split('with ')[1])).toEqual([
      'this one',
      '1 of its family',
      'none of its family',
    ])
  })

  test('slow down when hot, by a published figure where there is one', () => {
    for (const { id, sustained } of builtInProfiles) {
      expect(sustained.value, id).toBeLessThan(1)
      expect(sustained.high, id).toBeLessThanOrEqual(1)
    }
    const [published, estimated] = ['Snapdragon 8 Gen 2', 'Tensor G3'].map(find)
    expect([published.sustained.value, published.sources.sustained.basis]).toEqual([0.64, 'published'])
    expect([estimated.sustained.value, estimated.sources.sustained]).toEqual([0.65, undefined])
  })

  test('offer Metal on iPhones that have it, and no Vulkan before there was any', () => {
    expect(find('apple-a15').capabilities.apis[0]).toBe('metal')
    expect(find('mali400mp4').capabilities.apis).toEqual(['gles'])
    expect(find(DEFAULT_GPU).capabilities.apis).toEqual(['gles', 'vulkan'])
  })

  test('cite briefly, and nothing that is not listed', () => {
    for (const { id, sources } of builtInProfiles) {
      expect(Object.keys(sources), id).toEqual(expect.arrayContaining(FITTED_RATES.map((name) => `rates.${name}`)))
      expect(JSON.stringify(sources).length, id).toBeLessThan(1500)
    }
    for (const file of [specs, benchmarks]) {
      const cited = [...JSON.stringify(file).matchAll(/"source":"([^"]+)"/g)].map(([, key]) => key)
      expect(new Set(cited.filter((key) => key !== 'estimate'))).toEqual(new Set(Object.keys(file.sources)))
    }
  })
})

describe('the stored format', () => {
  test('still opens version 1', () => {
    expect(gpuProfileSchema.parse(firstFormat)).toMatchObject(firstFormat)
  })

  test.each([
    { value: 0, low: 0, high: 1 },
    { value: 1, low: 2, high: 3 },
    { value: 1, low: 1 },
  ])('refuses the rate %o', (fill) => {
    expect(gpuProfileSchema.safeParse({ ...firstFormat, rates: { ...firstFormat.rates, fill } }).success).toBe(false)
  })
})

describe('finding a phone', () => {
  test('every id, GPU, SoC and phone finds its own profile', () => {
    for (const { id, name, soc, devices } of builtInProfiles) {
      for (const query of [id, name, soc, ...devices]) expect(find(query).name, query).toBe(name)
    }
  })

  test.each([
    [' REDMI-note9 ', 'mali-g52mc2'],
    ['g52', 'mali-g52mc2'],
    ['iphone 4', 'sgx535'],
    ['sgx543', 'sgx543mp2'],
    ['Galaxy S21', 'adreno660'],
    ['Samsung Galaxy S23', 'adreno740'],
    ['tensor g3', 'mali-g715mp7'],
  ])('"%s" is %s', (query, id) => {
    expect(find(query).id).toBe(id)
  })

  test.each([
    ['redmi', /matches several GPUs.*mali-g52mc2.*ge8320/],
    ['Mali-G71', /no GPU or phone is named "Mali-G71"; did you mean mali-g715mp7/],
    ['Pixel 4', /did you mean adreno618 \(Pixel 4a/],
    ['Nokia 3310', /no GPU or phone is named "Nokia 3310"; choose from .*sgx535/],
    ['', /no GPU or phone is named ""/],
  ])('"%s" is refused with the candidates', (query, message) => {
    expect(() => find(query)).toThrow(InputError)
    expect(() => find(query)).toThrow(message)
  })

  test('search follows typing, best first', () => {
    expect(searchProfiles('', builtInProfiles)).toEqual(builtInProfiles)
    expect(idsOf(searchProfiles('pix', builtInProfiles))).toEqual(['mali-g715mp7', 'mali-g78mp20', 'adreno618'])
    expect(idsOf(searchProfiles('iPhone 4', builtInProfiles))).toEqual(['sgx535', 'sgx543mp2'])
    expect(searchProfiles('nokia', builtInProfiles)).toEqual([])
  })
})

describe('a preset’s phones', () => {
  const own = roundGpu()
  const replacement = { ...own, id: DEFAULT_GPU }

  test('are those named, in order and once each', () => {
    const preset = { gpus: ['sgx535', 'round', 'iPhone 4'], profiles: [own] }
    expect(idsOf(profilesOf(preset))).toEqual(['sgx535', 'round'])
    expect(leadProfile(preset).id).toBe('sgx535')
  })

  test('are all of them when none is named, its own taking the place of built-in ones', () => {
    const preset = { gpus: [], profiles: [replacement, own] }
    expect(idsOf(profilesOf(preset))).toEqual(['round', ...idsOf(builtInProfiles)])
    expect(leadProfile(preset)).toBe(replacement)
  })
})
