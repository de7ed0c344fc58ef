/** A soft spot on the ground under each caster, all in one draw. It has no shape, and knows nothing of the light. */
import { z } from 'zod'
import { perObject, recentCache } from '../../base/cache.ts'
import type { Finding } from '../../base/finding.ts'
import { programOf } from '../../forward/mesh-draw.ts'
import { clipFromWorldOf } from '../../forward/visibility.ts'
import type { Mesh } from '../../frame/pass.ts'
import { group, param } from '../../params/declare.ts'
import type { MeshScene, SceneObject } from '../../scene/mesh-scene.ts'
import { inkOf } from '../shared/mesh/decal-tint.ts'
import { floorsOf, floorUnder, standsOf, type Floor, type Floors } from '../shared/mesh/floors.ts'
import { figuresOf, isFlat, kneeOf, severityFor, type Figure } from '../shared/mesh/footprints.ts'
import { castersAmong, drawLayers, namesOf, type Layer } from '../shared/mesh/layer.ts'
import { technique } from '../shared/technique.ts'
import blobFragment from './blob.frag.glsl?raw'
import blobVertex from './blob.vert.glsl?raw'

export const blobSizeParam = param(z.number().min(0.25).max(4).default(1.5), {
  title: 'Blob size',
  description: "A blob's width, out to where it has faded, over its caster's.",
  step: 0.05,
})

const PROGRAM = programOf('blob', {}, [blobVertex], [blobFragment])
const CORNERS = [
  [-1, -1],
  [-1, 1],
  [1, 1],
  [1, -1],
]
/** The ground is felt at this share of the way to each corner, where the blob is still half dark. */
const FELT_SHARE = 0.5
/** A blob is lifted over bumps of up to this share of its caster's width. */
const MOST_BUMP = 0.08
/** A blob is half as dark once its caster is this many of its own widths above it. */
const FADE_WIDTHS = 2
/** A caster this many times as wide as the smaller ones is scenery. */
const SCENERY_WIDTHS = 6

interface Blob {
  figure: Figure
  corners: number[][]
  strength: number
  /** The ground cuts through it or drops away under it. */
  isUneven: boolean
}

function blobOn(floor: Floor, figure: Figure, floors: Floors, size: number): Blob {
  const { objects, foot, radii, width } = figure
  const [middleX, knee, middleZ] = kneeOf(figure)
  const pointAt = ([u, v]: number[], share: number): number[] => {
    const [alongX, alongZ] = [0, 1].map((k) => share * size * (u * radii[0][k] + v * radii[1][k]))
    return [middleX + alongX, floor.height + floor.slope[0] * alongX + floor.slope[1] * alongZ, middleZ + alongZ]
  }
  const bumps = CORNERS.map((corner) => {
    const [atX, y, atZ] = pointAt(corner, FELT_SHARE)
    return (floorUnder(floors, [atX, y + knee - foot[1], atZ], objects)?.height ?? -Infinity) - y
  })
  const lift = Math.max(0, ...bumps.filter((bump) => bump <= MOST_BUMP * width))
  return {
    figure,
    corners: CORNERS.map((corner) => pointAt(corner, 1)).map(([atX, y, atZ]) => [atX, y + lift, atZ]),
    strength: 1 / (1 + Math.max(0, foot[1] - floor.height) / (FADE_WIDTHS * width)),
    isUneven: bumps.some((bump) => Math.abs(bump) > MOST_BUMP * width),
  }
}

function meshOf(blobs: Blob[]): Mesh {
  const [position, spot] = [0, 1].map(() => new Float32Array(12 * blobs.length))
  const indices = new Uint32Array(6 * blobs.length)
  blobs.forEach(({ corners, strength }, i) => {
    for (const [k, corner] of corners.entries()) {
      position.set(corner, 12 * i + 3 * k)
      spot.set([...CORNERS[k], strength], 12 * i + 3 * k)
    }
    indices.set(
      [0, 1, 2, 0, 2, 3].map((k) => 4 * i + k),
      6 * i,
    )
  })
  return { attributes: { position: { size: 3, data: position }, spot: { size: 3, data: spot } }, indices }
}

interface Placement {
  figures: Figure[]
  blobs: Blob[]
  mesh: Mesh
}

const placements = perObject((_casters: SceneObject[]) => recentCache<Placement>(2))

function placeBlobs({ objects, foliage }: MeshScene, casters: SceneObject[], size: number): Placement {
  return placements(casters)(`${size} ${foliage.growth}`, () => {
    const standing = figuresOf(casters, foliage).filter((figure) => !isFlat(figure) && figure.width > 0)
    if (standing.length === 0) return { figures: [], blobs: [], mesh: meshOf([]) }
    const floors = floorsOf(objects)
    const stands = standsOf(floors, standing).filter(({ isTerrain }) => !isTerrain)
    const figures = stands.map(({ figure }) => figure)
    const blobs = stands.flatMap(({ figure, floor }) => (floor ? blobOn(floor, figure, floors, size) : []))
    return { figures, blobs, mesh: meshOf(blobs) }
  })
}

export function blobLayer(scene: MeshScene, casters: SceneObject[], size: number): Layer {
  const { mesh } = placeBlobs(scene, casters, size)
  const ink = inkOf(scene)
  const material = {
    ...ink,
    program: PROGRAM,
    uniforms: { ...ink.uniforms, clipFromWorld: clipFromWorldOf(scene.camera) },
  }
  return { decals: mesh.indices.length > 0 ? [{ material, mesh, first: 0, count: mesh.indices.length }] : [] }
}

export function reviewBlobs(scene: MeshScene, casters: SceneObject[], size: number, subject: string): Finding[] {
  const { figures, blobs } = placeBlobs(scene, casters, size)
  if (figures.length === 0) return []
  const placed = new Set(blobs.map(({ figure }) => figure))
  const small = figures.map(({ width }) => width).sort((a, b) => a - b)[figures.length >> 2]
  const faults: [code: string, Figure[], words: (names: string) => string][] = [
    [
      'blob-no-ground',
      figures.filter((figure) => !placed.has(figure)),
      (names) => `No ground that receives lies under ${names}, so there is no blob there.`,
    ],
    [
      'blob-uneven',
      blobs.filter(({ isUneven }) => isUneven).map(({ figure }) => figure),
      (names) => `A blob is flat, and the ground under ${names} cuts through it or drops away.`,
    ],
    [
      'blob-scenery',
      figures.filter(({ width }) => width > SCENERY_WIDTHS * small),
      (names) => `A round spot cannot stand for the shadow of scenery as large as ${names}.`,
    ],
  ]
  return [
    {
      code: 'blob-shapeless',
      severity: 'info',
      subject,
      message: 'A blob shows where a caster stands, and not its shape or the light. Blobs that overlap darken twice.',
    },
    ...faults
      .filter(([, some]) => some.length > 0)
      .map(([code, some, words]) => ({
        code,
        severity: severityFor(some, figures),
        subject,
        message: words(namesOf(some.flatMap(({ objects }) => objects))),
        fix: { text: 'Keep blobs for small things on even ground, and give these another technique under Mixed.' },
      })),
  ]
}

export const blob = technique({
  id: 'blob',
  title: 'Blob',
  summary:
    'A soft spot on the ground under each caster, all in one draw. It moves freely and costs almost nothing, but has ' +
    'no shape and does not follow the light.',
  params: group({ size: blobSizeParam }),
  plan: (scene: MeshScene, { size }) => drawLayers(scene, [blobLayer(scene, castersAmong(scene.objects), size)]),
  review: (scene, { size }) => reviewBlobs(scene, castersAmong(scene.objects), size, 'blob'),
})
