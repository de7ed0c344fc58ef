/** What Assimp reads from an FBX file and does not pass on: its units, its axes, and that it has lights. */
import { InputError } from '../../../core/errors.ts'
import type { Note } from './source.ts'

const BINARY_SIGNATURE = 'Kaydara FBX Binary'
const BINARY_VERSION_OFFSET = 23
/** FBX 2011. */
const OLDEST_VERSION = 7100
const METRES_PER_CENTIMETRE = 0.01
/** The global settings come straight after the header, which may hold a thumbnail. */
const SETTINGS_BYTES = 2 ** 16

function isBinary(bytes: Buffer): boolean {
  return bytes.toString('latin1', 0, BINARY_SIGNATURE.length) === BINARY_SIGNATURE
}

/** A binary record's string: its type code, its length and its text. */
function binaryString(text: string): string {
  return `S${String.fromCharCode(text.length)}\0\0\0${text}`
}

/** A property is four strings (name, type, label and flags) and then its value. */
function setting(bytes: Buffer, name: string): number | undefined {
  const start = bytes.indexOf(isBinary(bytes) ? binaryString(name) : `"${name}"`, 0, 'latin1')
  if (start < 0) return undefined
  if (!isBinary(bytes)) return Number(bytes.toString('latin1', start, start + SETTINGS_BYTES).split(/[,\n]/, 5)[4])
  let at = start
  for (let i = 0; i < 4; i++) at += 5 + bytes.readUInt32LE(at + 1)
  return bytes.toString('latin1', at, at + 1) === 'D' ? bytes.readDoubleLE(at + 1) : bytes.readInt32LE(at + 1)
}

export function checkFbx(bytes: Buffer, notes: Note[]): void {
  const version = isBinary(bytes)
    ? bytes.readUInt32LE(BINARY_VERSION_OFFSET)
    : Number(/FBXVersion:\s*(\d+)/.exec(bytes.toString('latin1', 0, SETTINGS_BYTES))?.[1])
  if (version < OLDEST_VERSION) throw new InputError(`this is FBX ${version / 1000}; export it as FBX 2011 or later`)
  const has = (type: string): boolean =>
    bytes.includes(isBinary(bytes) ? `\0\x01Model${binaryString(type)}` : `", "${type}" {`, 0, 'latin1')
  const lost = ['Light', 'Camera'].filter(has).map((type) => `${type.toLowerCase()}s`)
  if (lost.length === 0) return
  notes.push({
    code: 'fbx-left-out',
    severity: lost.includes('lights') ? 'warning' : 'info',
    message: `The file's ${lost.join(' and ')} were left out: of an FBX, only meshes and materials are read.`,
    fix: { text: 'Export the scene as glTF with its lights and cameras, or set them here.' },
  })
}

/** The column-major matrix that takes the file's units and axes to metres, with y up and z to the front. */
export function worldFromFbx(bytes: Buffer): number[] {
  const centimetres = setting(bytes, 'UnitScaleFactor') ?? 1
  const rows = ['Coord', 'Up', 'Front'].map((role, usual) => ({
    axis: setting(bytes, `${role}Axis`) ?? usual,
    sign: Math.sign(setting(bytes, `${role}AxisSign`) ?? 1),
  }))
  const hasEachAxis = [0, 1, 2].every((wanted) => rows.some(({ axis, sign }) => axis === wanted && sign))
  if (!(centimetres > 0 && hasEachAxis)) throw new InputError('its units or its axes make no sense')
  const matrix = Array<number>(16).fill(0).fill(1, 15)
  for (const [row, { axis, sign }] of rows.entries())
    matrix[axis * 4 + row] = sign * centimetres * METRES_PER_CENTIMETRE
  return matrix
}
