import { glb } from './models.ts'

const FACE_UP = [-Math.SQRT1_2, 0, 0, Math.SQRT1_2]

/** A six-metre floor with a card over its middle, and a row of `crates` along its far edge. */
export function yardGlb(crates = 0) {
  const level = (name: string, side: number, x: number, y: number, z: number) => ({
    name,
    mesh: 0,
    rotation: FACE_UP,
    scale: [side, side, 1],
    translation: [x - side / 2, y, z + side / 2],
  })
  const row = Array.from({ length: crates }, (_, i) => level(`crate ${i + 1}`, 0.01, (5 * i) / crates - 2.5, 0.5, -2.8))
  return glb({ nodes: [level('floor', 6, 0, 0, 0), level('card', 1, 0, 1, 0), ...row] })
}
