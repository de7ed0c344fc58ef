/** An OBJ file's material libraries. */
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import { InputError, within } from '../../../../core/base/errors.ts'
import { LIMITS } from '../../../../core/base/limits.ts'
import { sum } from '../../../../core/base/lists.ts'
import { someOf } from '../../../../core/base/names.ts'
import { checkValues } from '../../../../core/formats/atlas/text-limits.ts'
import { checkCount } from '../limits.ts'
import type { ModelFiles } from '../model-files.ts'
import type { MapRole, PlainMaterial, PlainTexture } from '../plain-material.ts'
import type { Note } from '../notes.ts'

const ROLES = new Map<string, MapRole>([
  ['map_kd', 'color'],
  ['map_ke', 'emissive'],
  ['norm', 'normal'],
  ['map_kn', 'normal'],
  ['map_norm', 'normal'],
  ['map_d', 'opacity'],
  ['map_opacity', 'opacity'],
  ['map_tr', 'opacity'],
])
const OTHER_MAPS = /^(map_|(bump|disp|decal|refl)$)/
/**
 * The statements of opacity, most trusted first. Programs disagree on whether `Tr` is transparency or opacity, and Maya
 * writes only `Tf`.
 */
const OPACITIES = ['d', 'tr', 'tf']
/** An option before a texture's file name: one of those that take up to three numbers, or one that takes a word. */
const OPTION =
  /-(o|s|t|mm)((?:\s+[-+]?[\d.]+(?=\s)){1,3})\s+|-(blend[uv]|bm|boost|cc|clamp|imfchan|texres|type)\s+(\S+)\s+/gy

export function plainMaterial(name: string): PlainMaterial {
  return { name, color: [0.6, 0.6, 0.6], opacity: 1, emissive: [0, 0, 0], maps: {} }
}

/** An exporter that follows its user's locale writes a decimal comma. */
function numbersOf(text: string): number[] {
  return text.trim().replaceAll(',', '.').split(/\s+/, 3).map(Number)
}

function textureOf(text: string, files: ModelFiles): PlainTexture {
  const options = new Map<string, string>()
  const file = text.replace(OPTION, (_, listed?: string, numbers?: string, single?: string, word?: string) => {
    options.set((listed ?? single)!, (numbers ?? word)!)
    return ''
  })
  const pair = (name: string, fallback: number): number[] => [
    ...numbersOf(options.get(name) ?? `${fallback}`),
    fallback,
  ]
  const isClamped = options.get('clamp') === 'on'
  return {
    image: files.image([file.replaceAll('"', '')]),
    clamped: [isClamped, isClamped],
    offset: pair('o', 0),
    scale: pair('s', 1),
  }
}

function readMtl(text: string, files: ModelFiles): PlainMaterial[] {
  checkValues(text)
  const materials: PlainMaterial[] = []
  let opacityRank = OPACITIES.length
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    const [word] = line.trim().split(/\s/, 1)
    const [key, rest, material] = [word.toLowerCase(), line.trim().slice(word.length).trim(), materials.at(-1)]
    const numbers = (...counts: number[]): number[] => {
      const values = numbersOf(rest.split('#', 1)[0].replace(/^(-halo|xyz)\s/, ''))
      if (rest !== '' && counts.includes(values.length) && values.every(Number.isFinite)) return values
      throw new InputError(`line ${index + 1} is cut off or malformed`)
    }
    const color = (): number[] => {
      const [r, g = r, b = r] = numbers(1, 3)
      return [r, g, b]
    }
    if (key === 'newmtl') {
      checkCount('materials', materials.push(plainMaterial(rest)), 'at least')
      opacityRank = OPACITIES.length
    } else if (!material || rest.startsWith('spectral ')) continue
    else if (key === 'kd') material.color = color()
    else if (key === 'ke') material.emissive = color()
    else if (OPACITIES.slice(0, opacityRank + 1).includes(key)) {
      opacityRank = OPACITIES.indexOf(key)
      const value = sum(color()) / 3
      // MeshLab writes `Tr 1` for an opaque material, and others `Tf 0`.
      material.opacity = key === 'd' ? value : (key === 'tr' ? 1 - value : value) || 1
    } else if (ROLES.has(key) && rest !== '') material.maps[ROLES.get(key)!] = textureOf(rest, files)
    else if (OTHER_MAPS.test(key) && rest !== '') material.hasOtherMaps = true
  }
  for (const material of materials) {
    if (material.maps.opacity) material.opacity ||= 1
    if (material.maps.emissive && !material.emissive.some(Boolean)) material.emissive = [1, 1, 1]
  }
  return materials
}

/** `lines` are what follows each `mtllib`: several names, or one with spaces in it. */
export async function readLibraries(
  lines: Iterable<string>,
  wanted: string[],
  files: ModelFiles,
  notes: Note[],
): Promise<Map<string, PlainMaterial>> {
  const materials = new Map<string, PlainMaterial>()
  const causes: string[] = []
  const names = new Set([...lines].flatMap((line) => line.replaceAll('"', '').split(/(?<=\.mtl)\s+/i)))
  for (const name of names) {
    try {
      const file = await files.read([name], LIMITS.descriptorBytes)
      files.searchBeside(file)
      for (const material of within(file.name, () => readMtl(legacyHookDecode(file.bytes), files))) {
        materials.set(material.name, material)
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error
      causes.push(error.message)
    }
  }
  const lacking = wanted.filter((name) => !materials.has(name))
  if (causes.length > 0 || (names.size > 0 && lacking.length > 0)) {
    notes.push({
      code: 'materials-missing',
      severity: 'warning',
      message: `Materials are drawn plain and opaque: ${someOf(causes) || `no .mtl file defines ${someOf(lacking)}`}.`,
      fix: { text: 'Open the model together with its .mtl file and its images.' },
    })
  }
  return materials
}
