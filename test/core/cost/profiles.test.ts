import { describe, expect, test } from 'vitest'
import { gpuProfileSchema } from '../../../core/cost/profile.ts'
import {
  builtInProfiles,
  DEFAULT_GPU,
  findProfile,
  leadProfile,
  profilesOf,
  searchProfiles,
} from '../../../core/cost/profiles.ts'
import { InputError } from '../../../core/errors.ts'
import benchmarks from '../../../presets/gpus/benchmarks.json'
import specs from '../../../presets/gpus/specs.json'
import firstFormat from './profile-v1.json'
import { roundGpu } from './work.ts'

const find = (query: string) => findProfile(query, builtInProfiles)
const idsOf = (profiles: { id: string }[]) => profiles.map(({ id }) => id)

describe('built-in profiles', () => {
  test('are twenty, newest first, and survive being stored', () => {
    const years = builtInProfiles.map(({ year }) => year)
    expect(new Set(idsOf(builtInProfiles)).size).toBe(20)
    expect(years).toEqual([...years].sort((a, b) => b - a))
    expect(JSON.parse(JSON.stringify(builtInProfiles)).map((each: unknown) => gpuProfileSchema.parse(each))).toEqual(
      builtInProfiles,
    )
  })

  test('stay under their peaks, and blend no faster than they fill', () => {
    for (const { id, peaks } of specs.gpus) {
      const { rates } = find(id)
      const gigahertz = peaks.clockMHz.value / 1000
      expect(rates.fill.value, id).toBeLessThan(peaks.pixelsPerClock.value * gigahertz)
      expect(rates.texture.value, id).toBeLessThan(peaks.texelsPerClock.value * gigahertz)
      expect(rates.alu32.value, id).toBeLessThan(peaks.fp32Gflops.value)
      expect(rates.bandwidth.value, id).toBeLessThan(peaks.bandwidthGBs.value)
      expect(rates.triangles.value, id).toBeLessThan(peaks.clockMHz.value * 1.01)
      expect(rates.alu32.value, id).toBeLessThanOrEqual(rates.alu16.value)
      expect(rates.blendedFill.value, id).toBeLessThanOrEqual(rates.fill.value)
    }
  })

  test('use a GPU’s own benchmark where it has one, and widen as evidence thins', () => {
    const [own, family, kindred] = ['mali-t830mp1', 'mali-g57mc2', 'mali-g52mc2'].map(find)
    expect(own.rates.alu32.value).toBe(10.4)
    expect([own, family, kindred].map(({ sources }) => sources['rates.alu32'].basis)).toEqual([
      'measured',
      'derived',
      'estimate',
    ])
    const [narrow, middling, wide] = [own, family, kindred].map(({ rates: { alu32 } }) => alu32.value / alu32.low)
    expect(narrow).toBeLessThan(middling)
    expect(middling).toBeLessThan(wide)
  })

  test('give a source for every figure, and cite none that is not listed', () => {
    for (const { rates, capabilities, sources } of builtInProfiles) {
      const paths = [
        ...Object.keys(rates).map((key) => `rates.${key}`),
        'drawMicroseconds',
        ...Object.keys(capabilities).map((key) => `capabilities.${key}`),
      ]
      expect(Object.keys(sources)).toEqual(paths)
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
      for (const query of [id, name, soc, ...devices]) expect(find(query).id, query).toBe(id)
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
