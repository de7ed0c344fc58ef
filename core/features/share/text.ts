/**
 * A preset as a short text for chat. It holds every setting, so it survives a change of defaults. It stays short
 * because it is deflated with `vocabulary-v1.json` as the preset dictionary, so that file must never change.
 */
import { fromBase32, toBase32 } from '@exodus/bytes/base32.js'
import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate'
import { refuseNewer } from '../../base/checked.ts'
import { InputError, within } from '../../base/errors.ts'
import type { Finding } from '../../base/finding.ts'
import { baseName, someOf } from '../../base/names.ts'
import { MIB } from '../../base/units.ts'
import type { AssetRef } from '../../preset/asset.ts'
import { readPreset } from '../../preset/file.ts'
import { forOtherArt } from '../../preset/params.ts'
import { parsePreset, type Preset } from '../../preset/preset.ts'
import type { Project } from '../../run/frame-planner.ts'
import vocabulary from './vocabulary-v1.json'

/** No file comes with a text: `preset` names none, and `art` only says what it was made with. */
export interface SharedSettings {
  preset: Preset
  art: AssetRef[]
}

const MAX_CHARACTERS = 32_000
const MAX_JSON_BYTES = MIB
const CHECKSUM_BYTES = 4
const dictionary = strToU8(JSON.stringify(vocabulary))

/**
 * Strips what chat and mail programs add in or around a long word: line breaks, invisible characters, quotes and code
 * marks.
 */
function withoutMarkup(text: string): string {
  return text.replace(/[\s\p{Cf}<>`'"“”‘’*]/gu, '')
}

/** FNV-1a. Deflate has no check of its own, and one changed letter can be another valid preset. */
function checksumOf(bytes: Uint8Array): Uint8Array {
  const hash = bytes.reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193), 0x811c9dc5)
  return Uint8Array.of(hash >> 24, hash >> 16, hash >> 8, hash)
}

export function isShareText(text: string): boolean {
  return /^shadowbench:v/i.test(withoutMarkup(text))
}

export function shareText(preset: Preset): string {
  const inputs = preset.inputs.map((ref) => ({ ...ref, path: baseName(ref.path) }))
  const json = strToU8(JSON.stringify(parsePreset({ ...preset, inputs, dependencies: [], backdrop: undefined })))
  const bytes = Uint8Array.from([...checksumOf(json), ...deflateSync(json, { level: 9, dictionary })])
  // Letters and digits only: chat takes base64's underscores for emphasis.
  const text = `shadowbench:v1.${toBase32(bytes, { padding: false })}`
  if (text.length > MAX_CHARACTERS || json.length > MAX_JSON_BYTES) {
    throw new InputError('these settings are too many for a text; share them as a .shadowbench file')
  }
  return text
}

function jsonOf(letters: string): string | undefined {
  try {
    const bytes = fromBase32(letters.toUpperCase())
    // Output beyond the buffer is dropped, and the checksum then fails.
    const json = inflateSync(bytes.subarray(CHECKSUM_BYTES), { dictionary, out: new Uint8Array(MAX_JSON_BYTES) })
    return checksumOf(json).every((byte, index) => byte === bytes[index]) ? strFromU8(json) : undefined
  } catch {
    return undefined
  }
}

export function readShareText(text: string): SharedSettings {
  return within('the shared text', () => {
    const [, version, letters] = /shadowbench:v(\d+)\.(\w*)/i.exec(withoutMarkup(text)) ?? []
    if (version === undefined) throw new InputError('expected it to start with "shadowbench:v1."')
    refuseNewer({ version: Number(version) }, 1)
    if (letters.length > MAX_CHARACTERS) throw new InputError(`it has more than ${MAX_CHARACTERS} characters`)
    const json = jsonOf(letters)
    if (json === undefined) throw new InputError('it is cut off or changed; copy all of it again, and nothing after it')
    const preset = readPreset(json)
    return {
      preset: { ...preset, inputs: [], dependencies: [], backdrop: undefined },
      art: preset.inputs.map((ref) => ({ ...ref, path: baseName(ref.path) })),
    }
  })
}

/** Applies shared settings to the project's art, with a warning if they were made with other art. */
export function withSettings<Opened extends Project>(project: Opened, { preset, art }: SharedSettings): Opened {
  const { inputs: opened, dependencies, backdrop } = project.preset
  const isOpen = ({ path, sha256 }: AssetRef): boolean =>
    opened.some((ref) => (sha256 === undefined ? baseName(ref.path) === path : ref.sha256 === sha256))
  const absent = art.filter((ref) => !isOpen(ref)).map(({ path }) => path)
  const hasSameName = opened.some(({ path }) => art.some((ref) => ref.path === baseName(path)))
  const isSameArt = art.length === 0 ? opened.length === 0 : absent.length === 0 || hasSameName
  const subject = someOf(absent)
  const shown = opened.length === 0 ? 'the built-in art' : hasSameName ? 'another version of it' : 'other art'
  const finding: Finding = {
    code: opened.length === 0 ? 'art-missing' : 'art-changed',
    severity: 'warning',
    subject,
    message: `These settings were made with ${subject}, which a text does not hold. The figures are for ${shown}.`,
    fix: { text: `Open ${subject} with the text, or ask for a .shadowbench file.` },
  }
  const earlier = project.findings.filter(({ code }) => code !== 'art-missing' && code !== 'art-changed')
  return {
    ...project,
    preset: { ...(isSameArt ? preset : forOtherArt(preset)), inputs: opened, dependencies, backdrop },
    findings: absent.length > 0 ? [...earlier, finding] : earlier,
  }
}
