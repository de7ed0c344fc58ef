/** Any preset survives every way of passing it on, and damaged ones are refused with a cause. */
import fc from 'fast-check'
import { strToU8, zipSync } from 'fflate'
import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { checked } from '../../core/base/checked.ts'
import { InputError } from '../../core/base/errors.ts'
import { JSON_LIMITS, parseJson } from '../../core/base/json.ts'
import { bytesOf, pack, unpack } from '../../core/base/packed-buffers.ts'
import { parseProfiles } from '../../core/cost/profile-file.ts'
import { builtInProfiles } from '../../core/cost/profiles.ts'
import { runIn } from '../../core/features/report/record.ts'
import { bundleFiles, bundlePreset, writeBundle } from '../../core/features/share/bundle.ts'
import { readShareText, shareText } from '../../core/features/share/text.ts'
import type { ParamInfo } from '../../core/params/describe.ts'
import { presetText, readPreset } from '../../core/preset/file.ts'
import { describeParams, getParam, setParams } from '../../core/preset/params.ts'
import { defaultPreset, parsePreset } from '../../core/preset/preset.ts'
import { applySettings, assignment } from '../../main/cli/settings.ts'
import { recordedRun } from '../support/run.ts'

const SEEDED = { seed: 1, numRuns: 150 }
const anyText = fc.oneof(
  fc.string({ unit: 'grapheme', minLength: 1, maxLength: 12 }),
  fc.constantFrom('007', 'a=b', '[1'),
)

function valuesOf({ type, integer, min = -1000, max = 1000, choices, nullLabel }: ParamInfo): fc.Arbitrary<unknown> {
  // JSON has no negative zero.
  const number = integer ? fc.integer({ min, max }) : fc.double({ min, max, noNaN: true }).map((value) => value + 0)
  const values = {
    number: () => number,
    pair: () => fc.tuple(number, number),
    triple: () => fc.tuple(number, number, number),
    boolean: () => fc.boolean(),
    choice: () => fc.constantFrom(...choices!),
    color: () => fc.stringMatching(/^#[0-9a-f]{6}$/),
    text: () => anyText,
  }[type as Exclude<typeof type, 'table'>]()
  return nullLabel ? fc.option(values) : values
}

function accepted(work: () => unknown) {
  try {
    return work()
  } catch (error) {
    if (error instanceof InputError) return undefined
    throw error
  }
}

const changes = fc.constantFrom('sprites', 'garden', 'model' as const).chain((scene) => {
  const params = describeParams(scene).flatMap((info) =>
    info.fields ? info.fields.map((field) => ({ ...field, path: `${info.path}.ünï 7.${field.path}` })) : [info],
  )
  const change = fc.oneof(...params.map((info) => fc.tuple(fc.constant(info.path), valuesOf(info))))
  const start = defaultPreset(scene)
  return fc
    .array(change, { minLength: 1, maxLength: 8 })
    .map((list) => ({ start, patch: Object.fromEntries(list) }))
    .filter(({ patch }) => accepted(() => setParams(start, patch)) !== undefined)
})

const presets = fc
  .record({
    change: changes,
    description: anyText,
    profiles: fc.subarray(builtInProfiles, { maxLength: 2 }),
    ms: fc.double({ min: 0.001, max: 1000, noNaN: true }),
  })
  .map(({ change: { start, patch }, ms, ...rest }) =>
    parsePreset({ ...setParams(start, patch), ...rest, budget: { ms } }),
  )

describe('any preset', () => {
  test('comes back from a file, a text and a bundle', () => {
    const property = fc.property(presets, fc.uint8Array(), (preset, bytes) => {
      expect(readPreset(presetText(preset))).toEqual(preset)
      expect(readShareText(shareText(preset)).preset).toEqual(preset)
      const withArt = { ...preset, inputs: [{ path: 'art/é 木.PNG' }] }
      const zip = writeBundle(withArt, new Map([['art/é 木.PNG', bytes]]))
      expect([bundlePreset(zip), bundleFiles(zip).get('art/é 木.PNG')]).toEqual([withArt, bytes])
    })
    fc.assert(property, SEEDED)
  })

  test('is reached by --set, which changes nothing else', () => {
    const property = fc.property(changes, fc.boolean(), ({ start, patch }, quoted) => {
      const isBare = (value: unknown) => !quoted && typeof value === 'string' && !/^\s*(null\s*$|")/.test(value)
      const options = Object.entries(patch).map(
        ([path, value]) => `${path}=${isBare(value) ? String(value) : JSON.stringify(value)}`,
      )
      const preset = applySettings(start, { set: options.flatMap((option) => assignment(option)) })
      for (const [path, value] of Object.entries(patch)) expect(getParam(preset, path)).toEqual(value)
      const others = describeParams(start.scene).filter(({ path, fields }) => !fields && !(path in patch))
      for (const { path } of others) expect(getParam(preset, path)).toEqual(getParam(start, path))
    })
    fc.assert(property, SEEDED)
  })
})

test('a zip among the files of a bundle stays a file', () => {
  const inner = zipSync({ 'preset.json': strToU8('other'), 'art/b.png': strToU8('other') })
  const files = new Map([
    ['art/a.png', inner],
    ['art/b.png', strToU8('right')],
  ])
  expect(Object.fromEntries(bundleFiles(writeBundle(defaultPreset('sprites'), files)))).toMatchObject(
    Object.fromEntries(files),
  )
})

describe('damage', () => {
  const preset = setParams(defaultPreset('sprites'), { count: 7, 'shadow.color': '#102030' })
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(3), fc.uint8Array({ maxLength: 4 })), { minLength: 1, maxLength: 3 })
  const damaged = (bytes: Uint8Array) =>
    edits.map((list) =>
      Uint8Array.from(list.reduce((all, [at, cut, put]) => all.toSpliced(at % all.length, cut, ...put), [...bytes])),
    )
  const flipped = (bytes: Uint8Array) =>
    fc.tuple(fc.nat(bytes.length - 1), fc.nat(7)).map(([at, bit]) => bytes.with(at, bytes[at] ^ (1 << bit)))

  test('to a text never gives other settings', () => {
    const whole = strToU8(shareText(preset))
    const letters = fc.stringMatching(/^shadowbench:v1\.[A-Z2-7]{0,200}$/).map((text) => strToU8(text))
    const property = fc.property(fc.oneof(damaged(whole), flipped(whole), letters), (bytes) => {
      expect(accepted(() => readShareText(new TextDecoder().decode(bytes)).preset) ?? preset).toEqual(preset)
    })
    fc.assert(property, { ...SEEDED, numRuns: 1000 })
  })

  test('to a bundle never gives other settings or other art', () => {
    const art = Uint8Array.from({ length: 200 }, (_, i) => i)
    const whole = writeBundle(preset, new Map([['art/a.png', art]]))
    const property = fc.property(fc.oneof(damaged(whole), flipped(whole)), (zip) => {
      expect(accepted(() => bundlePreset(zip)) ?? preset).toEqual(preset)
      expect(accepted(() => bundleFiles(zip).get('art/a.png')) ?? art).toEqual(art)
    })
    fc.assert(property, { ...SEEDED, numRuns: 2000 })
  })

  test('to a parcel, which only our own processes make, throws or stays within its bytes', () => {
    const packed = pack({ a: new Uint16Array(5), b: ['\0', new Float32Array(3)] })
    const { buffer } = bytesOf(packed)
    const buffersIn = (item: unknown): unknown[] =>
      ArrayBuffer.isView(item)
        ? [item.buffer]
        : typeof item === 'object'
          ? Object.values(item ?? {}).flatMap(buffersIn)
          : []
    const property = fc.property(fc.oneof(damaged(strToU8(packed.text)), flipped(strToU8(packed.text))), (bytes) => {
      let value
      try {
        value = unpack(new TextDecoder().decode(bytes), buffer)
      } catch {
        return
      }
      expect(buffersIn(value).filter((each) => each !== buffer)).toEqual([])
    })
    fc.assert(property, { ...SEEDED, numRuns: 500 })
  })

  const READERS = [
    ['preset', preset, readPreset],
    ['profile', builtInProfiles[0], (text: string) => parseProfiles(text, 'a.json')],
    ['run', recordedRun(), runIn],
  ] as const

  test.each(READERS)('to any value of a %s is accepted or named, and is never a crash', (_, whole, read) => {
    const text = JSON.stringify(whole)
    const places = [...text.matchAll(/(?<=":)("[^"\\]*"|[\w.-]+|\[[^[\]{}]*\]|\{[^[\]{}]*\})/g)]
    const property = fc.property(fc.constantFrom(...places), fc.json({ maxDepth: 2 }), ({ index, 0: old }, value) => {
      expect(() => accepted(() => read(text.slice(0, index) + value + text.slice(index + old.length)))).not.toThrow()
    })
    fc.assert(property, SEEDED)
  })

  test.each(READERS)('a %s past the limits on JSON is refused', (_, whole, read) => {
    const holding = (value: string) => JSON.stringify(whole).replace('{', `{"more":${value},`)
    expect(() => read(holding('['.repeat(1e5) + ']'.repeat(1e5)))).toThrow('nested more than 64 deep')
    expect(() => read(holding(`[${'0,'.repeat(JSON_LIMITS.values)}0]`))).toThrow('more than 2000000 values')
  })

  test('a large file is read no further than its first fault', () => {
    let seen = 0
    const schema = z.array(z.preprocess((value) => (seen++, value), z.string()))
    expect(() => checked(schema, Array(1e5).fill(7))).toThrow('0 is 7')
    expect(seen).toBe(1)
  })

  test('brackets in a string are no nesting', () => {
    const value = ['\\', `\\"${'['.repeat(99)}`, JSON.parse('['.repeat(63) + ']'.repeat(63))]
    expect(parseJson(JSON.stringify(value))).toEqual(value)
  })
})
