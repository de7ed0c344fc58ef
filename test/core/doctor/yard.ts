/** A card that hovers over a floor under a slanting sun: the least that has a shadow to lose. */
import { mat4 } from 'gl-matrix'
import type { Vec3 } from '../../../core/base/vectors.ts'
import { builtInProfiles, findProfile } from '../../../core/cost/profiles.ts'
import { setParams } from '../../../core/preset/params.ts'
import { parsePreset } from '../../../core/preset/preset.ts'
import type { Project } from '../../../core/run/frame-planner.ts'
import type { Model, ModelPart } from '../../../core/scene/model.ts'

export type Patch = Record<string, unknown>

export const phone = (name = 'Redmi 9') => findProfile(name, builtInProfiles)

function level(half: number): ModelPart {
  const position = new Float32Array([-half, 0, half, half, 0, half, half, 0, -half, -half, 0, -half])
  const normal = Float32Array.from(position, (_, i) => Number(i % 3 === 1))
  return {
    mesh: {
      attributes: { position: { size: 3, data: position }, normal: { size: 3, data: normal } },
      indices: new Uint16Array([0, 1, 2, 0, 2, 3]),
    },
    material: 0,
    bounds: { min: [-half, 0, -half], max: [half, 0, half] },
  }
}

export function yard(cards: Record<string, Vec3> = { card: [0, 1, 0] }): Model {
  const node = (id: string, part: number, at: Vec3) => ({
    id,
    parts: [part],
    worldFromObject: mat4.fromTranslation(mat4.create(), at) as Float32Array,
  })
  const paint = { name: 'paint', alpha: 'opaque', cutoff: 0.5, doubleSided: true, unlit: false } as const
  return {
    name: 'yard',
    parts: [level(3), level(0.5)],
    materials: [{ ...paint, baseColor: [0.8, 0.8, 0.8, 1], emissive: [0, 0, 0] }],
    images: [],
    nodes: [node('floor', 0, [0, 0, 0]), ...Object.entries(cards).map(([id, at]) => node(id, 1, at))],
    lights: [],
    cameras: [],
  }
}

export function patched(project: Project, patch: Patch = {}): Project {
  return { ...project, preset: setParams(project.preset, patch) }
}

export function projectOf(patch: Patch = {}, model = yard(), more: object = {}): Project {
  const params = {
    screen: [96, 96],
    ambient: '#202020',
    ground: 'off',
    camera: { yaw: 0, pitch: 80, distance: 9, target: [0, 0, 0] },
    lights: { sun: { yaw: 90, pitch: 40, intensity: 0.6 } },
    quality: { mapSize: 256, localMapSize: 128 },
  }
  return patched(
    { preset: parsePreset({ version: 1, scene: 'model', params, ...more }), art: null, model, findings: [] },
    patch,
  )
}

/** Dimmer than the sun, whose shadow falls the other way. */
export function lamp(kind: string, id = 'lamp', intensity = 0.5): Patch {
  return { [`lights.${id}`]: { kind, position: [-2, 3, 0], yaw: -90, pitch: 45, range: 60, cone: 100, intensity } }
}
