/** GPU instancing: draws of one material and one geometry become one call, with their own values as attributes. */
import { perObject, recentCache, serialOf } from '../base/cache.ts'
import { groupBy, runsOf } from '../base/lists.ts'
import { attributeNames, withUniformsAsAttributes } from './glsl.ts'
import type { Draw, Instances, Material, Pass, Program } from './pass.ts'

/** Starts the name of an attribute that is read once for each instance. */
export const PER_INSTANCE = 'each_'

const programsOf = perObject((_program: Program) => recentCache<Program>(4))

function instancedMaterial(material: Material, names: string[]): Material {
  const { program } = material
  const made = (): Program =>
    withUniformsAsAttributes({ ...program, name: `${program.name}, instanced` }, PER_INSTANCE, names)
  return { ...material, program: programsOf(program)(names.join(), made) }
}

function instancesOf(draws: Draw[]): Instances {
  const attributes: Instances['attributes'] = {}
  for (const name of Object.keys(draws[0].uniforms ?? {})) {
    const values = draws.map(({ uniforms }) => {
      const value = uniforms![name]
      return typeof value === 'number' ? [value] : value
    })
    const size = Math.min(4, values[0].length)
    attributeNames(PER_INSTANCE, name, values[0].length).forEach((attribute, column) => {
      const data = new Float32Array(size * draws.length)
      for (let i = 0; i < values.length; i++) {
        for (let k = 0; k < size; k++) data[size * i + k] = values[i][column * size + k]
      }
      attributes[attribute] = { size, data }
    })
  }
  return { count: draws.length, attributes }
}

/**
 * Instances a run of draws that share a material. Repeated geometries are drawn first, then the single ones, each in
 * order of first appearance.
 */
function merged(run: Draw[], allCopies: boolean): Draw[] {
  const [{ material, uniforms }] = run
  // Blended surfaces must stay in their order from back to front, in which a batch takes one place.
  const isBlended = material.blend === 'straight'
  const joinsCopies = allCopies && !isBlended
  if (!uniforms || !(joinsCopies || run.some(({ batch }) => batch))) return run
  const groups = groupBy(run, (draw) => {
    const { mesh, first, count, batch } = draw
    return batch || joinsCopies ? `${batch ? serialOf(batch) : ''} ${serialOf(mesh)} ${first} ${count}` : draw
  })
  const shared = instancedMaterial(material, Object.keys(uniforms))
  const all = [...groups.values()]
  const ordered = isBlended
    ? all
    : [...all.filter(({ length }) => length > 1), ...all.filter(({ length }) => length === 1)]
  return ordered.map((draws) =>
    draws.length > 1 ? { ...draws[0], material: shared, uniforms: undefined, instances: instancesOf(draws) } : draws[0],
  )
}

/**
 * The same picture from fewer draw calls: one for each batch, and with `allCopies` one for a geometry's other copies.
 * Only neighbouring draws of a material are merged.
 */
export function instanced(pass: Pass, allCopies: boolean): Pass {
  if (pass.once || !(allCopies || pass.draws.some(({ batch }) => batch))) return pass
  const runs = runsOf(pass.draws, (draw, first) => draw.material === first.material)
  return { ...pass, draws: runs.flatMap((run) => merged(run, allCopies)) }
}
