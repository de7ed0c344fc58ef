/** The two shapes that built-in plants are made of, leaves and solids of revolution, and their triangulation. */
import { vec3, type ReadonlyVec3 } from 'gl-matrix'
import { linearFromSrgb, workingColor, type ColorSpace, type Rgb } from '../../base/color.ts'

export interface Vertex {
  position: ReadonlyVec3
  /** As stored in sRGB. */
  color: Rgb
}

/** Rows of vertices, each joined to the next. A row of one vertex is a point; the others are all as long. */
export interface SurfacePatch<V = Vertex> {
  rows: V[][]
  /** Each row is a ring. */
  closed: boolean
}

export function srgbOf(hex: string): Rgb {
  return workingColor(hex, 'gamma')
}

export function blend(from: Rgb, to: Rgb, share: number): Rgb {
  return vec3.lerp([0, 0, 0], from, to, share) as Rgb
}

/** Darkens a colour and shifts it toward blue. A `light` of 1 leaves it as it is. */
export function shade([red, green, blue]: Rgb, light: number): Rgb {
  return [red * light ** 1.2, green * light ** 0.9, blue * light ** 0.6]
}

export function inSpace(color: Rgb, space: ColorSpace): number[] {
  return space === 'linear' ? color.map(linearFromSrgb) : color
}

export function radians(degrees: number): number {
  return (degrees * Math.PI) / 180
}

export interface Leaf {
  length: number
  /** The whole width at each joint between the root and the tip. */
  widths: number[]
  /** Degrees above level at the root and at the tip. */
  rise: [number, number]
  /** How far the edges stand above the midrib, as a share of the width. */
  fold: number
  /** At the root and at the tip. */
  colors: [string, string]
}

/** A blade from the origin along x, creased down the middle into a light and a dark half. */
export function leaf({ length, widths, rise, fold, colors }: Leaf): SurfacePatch[] {
  const joints = widths.length + 1
  const [root, tip] = colors.map(srgbOf)
  return [1, -1].map((side) => {
    const colorAt = (along: number): Rgb => shade(blend(root, tip, along ** 0.7), side > 0 ? 1 : 0.86)
    const rows: Vertex[][] = [[{ position: [0, 0, 0], color: colorAt(0) }]]
    let [x, y] = [0, 0]
    for (let joint = 1; joint <= joints; joint++) {
      const angle = radians(rise[0] + ((rise[1] - rise[0]) * (joint - 1)) / (joints - 1))
      x += (Math.cos(angle) * length) / joints
      y += (Math.sin(angle) * length) / joints
      const color = colorAt(joint / joints)
      const row: Vertex[] = [{ position: [x, y, 0], color }]
      if (joint < joints) {
        const width = widths[joint - 1]
        const edgeHeight = fold * width
        row.push({
          position: [x - Math.sin(angle) * edgeHeight, y + Math.cos(angle) * edgeHeight, (side * width) / 2],
          color,
        })
      }
      rows.push(row)
    }
    return { rows, closed: false }
  })
}

export type Ring = [radius: number, y: number, color: string]

/** A solid of revolution about y. With `groove`, every other side is sunk by that share of the radius and darkened. */
export function lathe(sides: number, rings: Ring[], groove = 0): SurfacePatch[] {
  const rows = rings.map(([radius, y, hex]) =>
    Array.from({ length: radius > 0 ? sides : 1 }, (_, side): Vertex => {
      const angle = (2 * Math.PI * side) / sides
      const sunk = side % 2 === 1 ? groove : 0
      const distance = radius * (1 - sunk)
      return {
        position: [Math.cos(angle) * distance, y, Math.sin(angle) * distance],
        color: shade(srgbOf(hex), 1 - Math.min(0.2, 1.6 * sunk)),
      }
    }),
  )
  return [{ rows, closed: true }]
}

export function moved(patches: SurfacePatch[], move: (position: ReadonlyVec3) => ReadonlyVec3): SurfacePatch[] {
  return patches.map(({ rows, closed }) => ({
    closed,
    rows: rows.map((row) => row.map(({ position, color }) => ({ position: move(position), color }))),
  }))
}

export function turnedAboutY([x, y, z]: ReadonlyVec3, angle: number): vec3 {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)]
  return [x * cos + z * sin, y, z * cos - x * sin]
}

/** Leans a shape from y toward x, then turns it about y. Both are in degrees. */
export function aimed(patches: SurfacePatch[], heading: number, lean = 0): SurfacePatch[] {
  const [cos, sin] = [Math.cos(radians(lean)), Math.sin(radians(lean))]
  return moved(patches, ([x, y, z]) => turnedAboutY([x * cos + y * sin, y * cos - x * sin, z], radians(heading)))
}

/** Copies of a shape at even headings. */
export function whorl(count: number, firstHeading: number, patches: SurfacePatch[]): SurfacePatch[] {
  return Array.from({ length: count }, (_, i) => aimed(patches, firstHeading + (360 * i) / count)).flat()
}

/**
 * Appends a patch's triangles, for vertices that are numbered row by row from `firstVertex`. Seen from above, they wind
 * anticlockwise where rings run from x toward z and each lies outside the last.
 */
export function triangulate({ rows, closed }: SurfacePatch<unknown>, firstVertex: number, indices: number[]): void {
  let start = firstVertex
  for (let row = 0; row + 1 < rows.length; row++) {
    const [here, next] = [rows[row].length, rows[row + 1].length]
    for (let i = 0; i < Math.max(here, next) - (closed ? 0 : 1); i++) {
      const [a, b] = [start + (i % here), start + ((i + 1) % here)]
      const [c, d] = [start + here + (i % next), start + here + ((i + 1) % next)]
      if (here > 1) indices.push(a, b, c)
      if (next > 1) indices.push(b, d, c)
    }
    start += here
  }
}
