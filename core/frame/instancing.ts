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
      const data = new Float32Array(size * draws.length).map((_, i) => {
        return values[Math.floor(i / size)][column * size + (i % size)]
      })
      attributes[attribute] = { size, data }
    })
  }
  return { count: draws.length, attributes }
}

/**
 * Instances a run of draws that share a material. Repeated geometries are drawn first, then the single ones, each in
 * order of first appearance.
 */
function merged(run: Draw[]): Draw[] {
  const [{ material, uniforms }] = run
  // Blended surfaces must stay in their order from back to front.
  if (material.blend === 'straight' || !uniforms) return run
  const groups = groupBy(run, ({ mesh, first, count }) => `${serialOf(mesh)} ${first} ${count}`)
  const shared = instancedMaterial(material, Object.keys(uniforms))
  const [single, repeated] = [false, true].map((many) =>
    [...groups.values()].filter(({ length }) => length > 1 === many),
  )
  return [
    ...repeated.map((draws) => ({ ...draws[0], material: shared, uniforms: undefined, instances: instancesOf(draws) })),
    ...single.flat(),
  ]
}

/** The same picture from fewer draw calls. Only neighbouring draws of a material are merged. */
export function instanced(pass: Pass): Pass {
  if (pass.once) return pass
  const runs = runsOf(pass.draws, (draw, first) => draw.material === first.material)
  return { ...pass, draws: runs.flatMap(merged) }
}
