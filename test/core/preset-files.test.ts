import { createHash } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import { Validator } from '@cfworker/json-schema'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { parseProfiles } from '../../core/cost/profile-file.ts'
import { builtInProfiles } from '../../core/cost/profiles.ts'
import { readShareText, shareText } from '../../core/features/share/text.ts'
import vocabulary from '../../core/features/share/vocabulary-v1.json'
import { BUILT_IN_LESSONS, builtInPreset } from '../../core/preset/built-in.ts'
import { looksLikePreset, presetText, readableJson, readPreset } from '../../core/preset/file.ts'
import { presetJsonSchema } from '../../core/preset/json-schema.ts'
import { fileStemOf } from '../../core/preset/library.ts'
import { setParams } from '../../core/preset/params.ts'
import { defaultPreset, parsePreset } from '../../core/preset/preset.ts'

const read = (path: string) => readFileSync(path, 'utf8').replaceAll('\r\n', '\n')
const shipped = readdirSync('presets').filter((name) => name.endsWith('.json'))
const STORED = ['sprites', 'garden', 'model'].map((scene) => `test/fixtures/presets/${scene}-v1.json`)

describe('version 1', () => {
  // These files stand for what users have saved. They are never written again.
  test.each(STORED)('%s opens with every value that it holds', (path) => {
    expect(readPreset(read(path))).toMatchObject(JSON.parse(read(path)))
  })

  test('the vocabulary of shared texts is as it was, and its phones are still offered', () => {
    const hash = createHash('sha256').update(JSON.stringify(vocabulary)).digest('hex')
    expect(hash).toBe('e7583960271d099d63b0db47e71751b728e277b9c372159b4e49693211e4ef1f')
    // The window saves the id of every phone.
    expect(builtInProfiles.map(({ id }) => id)).toEqual(expect.arrayContaining(vocabulary[1].gpus!))
  })

  test('a shared text opens with every value that it holds', () => {
    expect(readShareText(read('test/fixtures/presets/garden-v1.txt')).preset).toMatchObject(JSON.parse(read(STORED[1])))
  })
})

describe('the writer', () => {
  test('writes defaults out, in one order, and a change is one line', () => {
    const before = presetText({ scene: 'sprites', name: 'A', version: 1, $schema: 'x' })
    expect(before).toMatch(
      /^\{\n {2}"version": 1,\n {2}"name": "A",\n {2}"scene": "sprites",\n[^]*"offset": \[6, 6\],\n/,
    )
    const after = presetText(setParams(readPreset(before), { 'shadow.offset': [1, -2] })).split('\n')
    expect(after.filter((line, index) => line !== before.split('\n')[index])).toEqual(['      "offset": [1, -2],'])
  })

  test('changes no value', () => {
    const awkward = fc.array(fc.string({ unit: fc.constantFrom('[', ']', ',', '\n', ' ', '"', '\\', '{') }))
    fc.assert(
      fc.property(fc.oneof(fc.jsonValue(), awkward), (value) => {
        expect(JSON.stringify(JSON.parse(readableJson(value)))).toBe(JSON.stringify(value))
      }),
      { seed: 1 },
    )
  })

  test.each([
    ['../../Hero: soft?', 'hero-soft'],
    ['NUL', 'preset-nul'],
    ['///', 'preset'],
  ])('%s is saved as %s', (name, stem) => expect(fileStemOf(name)).toBe(stem))
})

describe('the JSON Schema', () => {
  const published = read('schema/preset-v1.schema.json')
  const validator = new Validator(JSON.parse(published), '2020-12')

  test('is what `npm run docs` writes', () => expect(published).toBe(readableJson(presetJsonSchema())))

  test.each([...shipped.map((name) => `presets/${name}`), ...STORED])('accepts %s, as it is and in full', (path) => {
    for (const text of [read(path), presetText(readPreset(read(path)))]) {
      expect(validator.validate(JSON.parse(text)).errors).toEqual([])
    }
  })

  test.each([{ params: { tiles: 3 } }, { params: { count: 0 } }, { techniques: ['blob'] }, { nmae: 'a' }])(
    'refuses sprites with %j',
    (fields) => expect(validator.validate({ version: 1, scene: 'sprites', ...fields }).valid).toBe(false),
  )

  test('every shipped preset is listed', () => {
    expect(BUILT_IN_LESSONS.map(({ id }) => `${id}.json`).sort()).toEqual(shipped.sort())
  })
})

describe('mistakes', () => {
  test.each([
    [{ tecniques: [] }, '"tecniques" (did you mean "techniques"?)'],
    [{ scene: undefined, secne: 'garden', params: {} }, '"secne" (did you mean "scene"?)'],
    [{ scene: 'sprite' }, '(did you mean "sprites"?)'],
    [{ budget: { restms: 1 } }, '"budget.restms" (did you mean "restMs"?)'],
    [{ params: { shadow: { colour: '#000000' } } }, '"shadow.colour" (did you mean "color"?)'],
    [{ params: { layout: { a: { postion: [0, 0] } } } }, '"layout.a.postion" (did you mean "position"?)'],
    [{ techniques: ['onepass'] }, '(did you mean "one-pass"?)'],
    [{ version: 3, novelty: true }, 'version is 3, and this Shadowbench reads up to version 1'],
  ])('%j is named', (fields, message) => {
    const text = JSON.stringify({ version: 1, scene: 'sprites', ...fields })
    expect(looksLikePreset(text)).toBe(true)
    expect(() => readPreset(text)).toThrow(message)
  })

  test.each([
    ['shadow.sofness', 'shadow.softness'],
    ['softness', 'shadow.softness'],
    ['twodraw.samples', 'two-draw.samples'],
  ])('the path %s suggests %s', (typed, meant) => {
    expect(() => setParams(defaultPreset('sprites'), { [typed]: 1 })).toThrow(`(did you mean "${meant}"?)`)
  })

  test('a key like no other gets no guess', () => {
    expect(() => parsePreset({ version: 1, scene: 'sprites', wavelength: 1 })).toThrow(/"wavelength"$/)
  })

  test('a profile file is helped too', () => {
    const { rates, ...rest } = builtInProfiles[0]
    expect(() => parseProfiles(JSON.stringify({ ...rest, rate: rates }), 'a.json')).toThrow('did you mean "rates"?')
    expect(() => parseProfiles('{"version": 2}', 'a.json')).toThrow('a.json: version is 2, and')
  })

  test('an object may be named "frames", and an atlas may have a version', () => {
    expect(looksLikePreset('{"version": 1, "scene": "model", "params": {"objects": {"frames": {}}}}')).toBe(true)
    expect(looksLikePreset('{"frames": {}, "meta": {"version": 1, "scene": "forest", "params": {}}}')).toBe(false)
  })
})

describe('a shared text', () => {
  const preset = setParams(builtInPreset('soft-shadows'), { 'shadow.color': '#102030' })
  const text = shareText(preset)

  test.each(BUILT_IN_LESSONS)('of $id is short and holds it whole', ({ id }) => {
    const own = shareText(builtInPreset(id))
    expect(own).toMatch(/^shadowbench:v1\.[A-Z2-7]{10,700}$/)
    expect(readShareText(own).preset).toEqual(builtInPreset(id))
  })

  test.each([
    ['wrapped', text.replace(/.{9}/g, '$& \r\n')],
    ['quoted in a mail', text.replace(/.{30}/g, '> $&\n')],
    ['in a code block', `\`\`\`\n${text}\n\`\`\``],
    ['with invisible breaks', text.replace(/.{20}/g, '$&\u200B\u00AD')],
    ['in lower case', text.toLowerCase()],
    ['in a sentence', `Try ${text}, it is soft.`],
  ])('opens %s', (_, pasted) => expect(readShareText(pasted).preset).toEqual(preset))

  test('with a letter changed or its end lost never gives other settings', () => {
    const outcomeOf = (damaged: string) => {
      try {
        return JSON.stringify(readShareText(damaged).preset) === JSON.stringify(preset) ? 'the same' : 'other settings'
      } catch (error) {
        return String(error)
      }
    }
    for (let at = 'shadowbench:v1.'.length; at < text.length; at++) {
      const changed = text.slice(0, at) + (text[at] === 'A' ? 'B' : 'A') + text.slice(at + 1)
      for (const damaged of [changed, text.slice(0, at)])
        expect(outcomeOf(damaged)).toMatch(/^the same$|cut off or changed/)
    }
  })

  test('that is newer or too long is refused', () => {
    expect(() => readShareText(text.replace('v1', 'v2'))).toThrow('the shared text: version is 2')
    expect(() => readShareText(text + 'A'.repeat(40_000))).toThrow('more than 32000 characters')
  })

  test('names no folder, and leads to no file', () => {
    const files = { inputs: [{ path: '../me/hero.png' }], dependencies: [{ path: 'a' }], backdrop: { path: 'b' } }
    expect(readShareText(shareText({ ...preset, ...files }))).toEqual({ preset, art: [{ path: 'hero.png' }] })
  })
})
