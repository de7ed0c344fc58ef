/** Parses Wavefront OBJ in two passes. The first only counts, to check the limits before any array is allocated. */
import { InputError } from '../../../../core/base/errors.ts'
import { endsInMidLine, MAY_BE_CUT_OFF } from '../../../../core/formats/atlas/text-limits.ts'
import type { ReadOptions } from '../asset.ts'
import { checkCount, checkGeometryBytes } from '../limits.ts'
import { Scanner } from '../scanner.ts'
import type { Channel, Polygons } from '../polygons.ts'
import type { Note } from '../notes.ts'
import { withSmoothedNormals } from './smoothing.ts'

interface ObjCounts extends Record<'v' | 'vt' | 'vn' | 'faces' | 'corners', number> {
  hasColors: boolean
}

interface Parsed extends Polygons {
  /** Faces, by object and then by material. */
  objects: Map<string, Map<string, number[]>>
  libraries: Set<string>
  /** The objects that have points or lines. */
  withPointsOrLines: Set<string>
  /** Those that have free-form surfaces. */
  withSurfaces: Set<string>
}

const MAX_CORNER_CHARACTERS = 40
const UNNAMED = 'defaultobject'
/** x, y and z, then red, green and blue. */
const COLORED_VERTEX_VALUES = 6

/** Calls `visit` with each line's first word, and the scanner just after it. */
function eachLine(text: string, visit: (keyword: string, scanner: Scanner) => void): void {
  const scanner = new Scanner(text, '/')
  for (scanner.skipSpace(); scanner.at < text.length; scanner.skipSpace()) {
    const start = scanner.at
    scanner.skipWord()
    visit(text.slice(start, scanner.at), scanner)
    scanner.skipLine()
  }
}

function count(text: string): ObjCounts {
  const counts = { v: 0, vt: 0, vn: 0, faces: 0, corners: 0, hasColors: false }
  eachLine(text, (keyword, scanner) => {
    if (keyword === 'vt') counts.vt++
    else if (keyword === 'vn') counts.vn++
    else if (keyword === 'v' || keyword === 'f') {
      let words = 0
      for (; scanner.hasWord(); words++) scanner.skipWord()
      // Exporters write a loose edge as a face of two corners.
      const isCutOff = words < 3 && (keyword === 'v' || scanner.at >= text.length)
      if (isCutOff) throw new InputError(`line ${scanner.lineNumber()} is cut off: it needs three values`)
      if (keyword === 'v') {
        counts.v++
        counts.hasColors ||= words >= COLORED_VERTEX_VALUES
      } else if (words >= 3) {
        counts.faces++
        counts.corners += words
      }
    }
  })
  if (counts.faces === 0)
    throw new InputError(counts.v > 0 ? 'it has no faces, only points or lines' : 'this is not OBJ: it has no vertices')
  checkCount('triangles', counts.corners - 2 * counts.faces)
  checkGeometryBytes(4 * (7 * counts.v + 2 * counts.vt + 3 * counts.vn + 3 * counts.corners))
  return counts
}

/** Looks for signs of truncation. OBJ has no end marker, but a last line that stops midway often gives it away. */
function checkEnd(text: string, notes: Note[]): void {
  if (!endsInMidLine(text)) return
  const scanner = new Scanner(text, '/')
  scanner.at = Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r')) + 1
  const line = text.slice(scanner.at).split('#', 1)[0].trim()
  const cutOff = (cause: string): InputError => new InputError(`line ${scanner.lineNumber()} is cut off: ${cause}`)
  if (/^v[tn]?(\s|$)/.test(line)) throw cutOff('no face follows its vertex')
  const corners = [/^f\s+(\S+)/.exec(line)?.[1], line.slice(-MAX_CORNER_CHARACTERS).split(/\s/).at(-1)]
  const [first, last] = corners.map((corner) => corner?.replace(/-?\d+/g, '0'))
  if (first !== undefined && first !== last) throw cutOff('its corners are not all written alike')
  notes.push(MAY_BE_CUT_OFF)
}

/** The values of one kind of line, and the corners that name them. */
class VertexChannel implements Channel {
  readonly size: number
  readonly values: Float32Array
  readonly indices: Int32Array
  private length = 0

  constructor(size: number, items: number, corners: number) {
    this.size = size
    this.values = new Float32Array(size * items)
    this.indices = new Int32Array(corners).fill(-1)
  }

  add(scanner: Scanner, fallback = 0): void {
    const first = this.length++ * this.size
    for (let k = 0; k < this.size; k++) this.values[first + k] = scanner.hasWord() ? scanner.number() : fallback
  }

  /**
   * Reads a corner's index, and returns whether it is in range. Indices count from 1, or back from the latest item if
   * they are negative.
   */
  readIndex(corner: number, scanner: Scanner): boolean {
    const written = scanner.number()
    const index = written < 0 ? this.length + written : written - 1
    const isThere = Number.isInteger(index) && index >= 0 && index * this.size < this.values.length
    if (isThere) this.indices[corner] = index
    return isThere
  }
}

function restOfLine(scanner: Scanner): string {
  const start = scanner.at
  scanner.skipLine()
  return scanner.text.slice(start, scanner.at).trim()
}

export function parse(text: string, notes: Note[], { byGroupsAlone }: ReadOptions): Parsed {
  const counts = count(text)
  checkEnd(text, notes)
  const position = new VertexChannel(3, counts.v, counts.corners)
  const uv = new VertexChannel(2, counts.vt, counts.corners)
  const normal = new VertexChannel(3, counts.vn, counts.corners)
  const color = counts.hasColors ? new VertexChannel(4, counts.v, 0) : undefined
  const starts = new Int32Array(counts.faces + 1)
  const { objects, libraries, withPointsOrLines, withSurfaces }: Omit<Parsed, keyof Polygons> = {
    objects: new Map(),
    libraries: new Set(),
    withPointsOrLines: new Set(),
    withSurfaces: new Set(),
  }
  let [object, material, face, corner, primitives] = [byGroupsAlone ? 'default' : UNNAMED, '', 0, 0, 0]
  let faces: number[] | undefined
  const groups = new Int32Array(counts.faces)
  let group = 0
  const facesNow = (): number[] => {
    const byMaterial = objects.get(object) ?? objects.set(object, new Map()).get(object)!
    if (!byMaterial.has(material)) {
      byMaterial.set(material, [])
      checkCount('primitives', ++primitives, 'at least')
    }
    return byMaterial.get(material)!
  }
  eachLine(text, (keyword, scanner) => {
    if (keyword === 'v') {
      position.add(scanner)
      color?.add(scanner, 1)
    } else if (keyword === 'vt') uv.add(scanner)
    else if (keyword === 'vn') normal.add(scanner)
    else if (keyword === 'f') {
      for (; scanner.hasWord(); corner++) {
        const isThere = position.readIndex(corner, scanner)
        // Exporters leave indices of UVs and normals that they did not write.
        if (scanner.skipSeparator()) uv.readIndex(corner, scanner)
        if (scanner.skipSeparator()) normal.readIndex(corner, scanner)
        if (!isThere) throw new InputError(`line ${scanner.lineNumber()} names a vertex that is not there`)
      }
      if (corner - starts[face] < 3) {
        withPointsOrLines.add(object)
        for (const { indices } of [uv, normal]) indices.fill(-1, starts[face], corner)
        corner = starts[face]
        return
      }
      ;(faces ??= facesNow()).push(face)
      groups[face] = group
      starts[++face] = corner
    } else if (keyword === 'g' || (keyword === 'o' && !byGroupsAlone))
      [object, faces] = [restOfLine(scanner) || object, undefined]
    else if (keyword === 'usemtl') [material, faces] = [restOfLine(scanner), undefined]
    else if (keyword === 'mtllib') checkCount('material libraries', libraries.add(restOfLine(scanner)).size, 'at least')
    else if (keyword === 's') group = Number(restOfLine(scanner).replace(/^on$/, '1'))
    else if (keyword === 'l' || keyword === 'p' || keyword === 'curv') withPointsOrLines.add(object)
    else if (keyword === 'surf') withSurfaces.add(object)
  })
  const colors = color && { color: { size: 4, values: color.values, indices: position.indices } }
  const normals = withSmoothedNormals({ starts, channels: { position, normal } }, groups)
  return {
    starts,
    channels: { position, uv, normal: normals, ...colors },
    objects,
    libraries,
    withPointsOrLines,
    withSurfaces,
  }
}
