/** The normals that an OBJ file's smoothing groups stand for. */
import { polygonNormal, type Channel, type Polygons } from '../polygons.ts'

/**
 * Adds normals for the faces that have none. `groups` has each face's smoothing group, or 0 for a flat face. The faces of
 * one group share the sum of their normals where they meet.
 */
export function withSmoothedNormals({ starts, channels: { position, normal } }: Polygons, groups: Int32Array): Channel {
  const { indices } = normal
  const isBare = (face: number): boolean => indices[starts[face]] < 0
  if (!groups.some((group, face) => group !== 0 && isBare(face))) return normal
  const values = new Float32Array(normal.values.length + 3 * indices.length)
  values.set(normal.values)
  let count = normal.values.length / 3
  // For each point, its latest normal and that one's group. The faces are taken group by group.
  const [latest, latestGroup] = [0, 1].map(() => new Int32Array(position.values.length / 3))
  const faces = Int32Array.from(groups.keys()).filter(isBare)
  for (const face of faces.sort((a, b) => groups[a] - groups[b])) {
    const facing = polygonNormal(position, starts[face], starts[face + 1] - starts[face])
    for (let corner = starts[face]; corner < starts[face + 1]; corner++) {
      const point = position.indices[corner]
      if (groups[face] === 0 || latestGroup[point] !== groups[face]) latest[point] = count++
      latestGroup[point] = groups[face]
      indices[corner] = latest[point]
      for (let k = 0; k < 3; k++) values[3 * latest[point] + k] += facing[k]
    }
  }
  return { size: 3, values, indices }
}
