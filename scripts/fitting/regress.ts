/**
 * Linear regression on named effects, each drawn from a normal distribution whose variance its group shares. Variances
 * are learned by MacKay's updates (1992, "Bayesian interpolation"), so thin evidence shrinks an effect towards zero.
 * Noise follows Student's t, so that one odd result cannot drag the rest along.
 */
import { CholeskyDecomposition, inverse, Matrix } from 'ml-matrix'
import { sum } from 'simple-statistics'

export interface Term {
  effect: string
  /** Effects of one group share a variance. One with no group has a wide, fixed one. */
  group?: string
  weight: number
}

export interface Observation {
  value: number
  terms: Term[]
  noiseGroup: string
  /** Observations that are left out together. */
  block: string
}

export interface Regression {
  meanOf: (terms: Term[]) => number
  varianceOf(terms: Term[]): number
  noiseVarianceOf(noiseGroup: string): number
  /** Each observation's residual, in predicted standard deviations, when its whole block is left out. */
  leftOutResiduals(): number[]
}

/**
 * The prior: each group of effects, and the noise, moves a rate by about 15%. It weighs as much as two observations.
 */
const PRIOR = { variance: 0.15 ** 2, observations: 2 }
const WIDE_VARIANCE = 1
/** The usual choice for a robust fit (Lange, Little and Taylor, 1989). */
const NOISE_DEGREES = 4
const ROUNDS = 24

/** The observations that an effect takes part in. */
interface Column {
  group?: string
  entries: [row: number, weight: number][]
}

interface Variances {
  ofGroup: Map<string, number>
  /** Each observation's noise variance as a multiple of its group's. It is large for an outlier. */
  noiseScales: number[]
}

interface Solution {
  columns: Map<string, Column>
  /** The inverse of the observations' covariance matrix. `alpha` is that times their values. */
  precision: number[][]
  alpha: number[]
}

function groupVariance({ ofGroup }: Variances, group?: string): number {
  return group === undefined ? WIDE_VARIANCE : (ofGroup.get(group) ?? PRIOR.variance)
}

function noiseOf(observations: Observation[], variances: Variances): number[] {
  return observations.map(
    ({ noiseGroup }, row) => groupVariance(variances, noiseGroup) * (variances.noiseScales[row] ?? 1),
  )
}

function solve(observations: Observation[], variances: Variances): Solution {
  const columns = new Map<string, Column>()
  observations.forEach(({ terms }, row) => {
    for (const { effect, group, weight } of terms) {
      if (!columns.has(effect)) columns.set(effect, { group, entries: [] })
      columns.get(effect)!.entries.push([row, weight])
    }
  })
  const covariance = Matrix.diag(noiseOf(observations, variances)).to2DArray()
  for (const { group, entries } of columns.values()) {
    const variance = groupVariance(variances, group)
    for (const [i, a] of entries) for (const [j, b] of entries) covariance[i][j] += variance * (a * b)
  }
  // Sums in another order can differ in the last bit, and the decomposition insists on symmetry.
  const symmetric = covariance.map((line, i) => line.map((each, j) => (j < i ? covariance[j][i] : each)))
  const precision = new CholeskyDecomposition(symmetric).solve(Matrix.eye(observations.length)).to2DArray()
  const alpha = precision.map((line) => line.reduce((total, each, j) => total + each * observations[j].value, 0))
  return { columns, precision, alpha }
}

function dot(entries: Column['entries'], vector: number[]): number {
  return entries.reduce((total, [row, weight]) => total + weight * vector[row], 0)
}

function quadratic(entries: Column['entries'], matrix: number[][]): number {
  return entries.reduce((total, [row, weight]) => total + weight * dot(entries, matrix[row]), 0)
}

/** MacKay's update: a group's variance is the sum of its squared effects over its effective number of parameters. */
function relearn(observations: Observation[], { columns, precision, alpha }: Solution, old: Variances): Variances {
  const tallies = new Map<string, { squares: number; effectiveCount: number }>()
  const tally = (group: string, square: number, effectiveCount: number): void => {
    const sofar = tallies.get(group) ?? {
      squares: PRIOR.variance * PRIOR.observations,
      effectiveCount: PRIOR.observations,
    }
    tallies.set(group, { squares: sofar.squares + square, effectiveCount: sofar.effectiveCount + effectiveCount })
  }
  for (const { group, entries } of columns.values()) {
    const variance = groupVariance(old, group)
    if (group) tally(group, (variance * dot(entries, alpha)) ** 2, variance * quadratic(entries, precision))
  }
  const noiseScales = noiseOf(observations, old).map((noise, row) => {
    const { noiseGroup } = observations[row]
    const usual = groupVariance(old, noiseGroup)
    const square = (noise * alpha[row]) ** 2
    const effectiveCount = noise * precision[row][row]
    tally(noiseGroup, (square * usual) / noise, effectiveCount)
    return (NOISE_DEGREES + (square + noise * (1 - effectiveCount)) / usual) / (NOISE_DEGREES + 1)
  })
  return {
    ofGroup: new Map([...tallies].map(([group, { squares, effectiveCount }]) => [group, squares / effectiveCount])),
    noiseScales,
  }
}

function regressionOf(observations: Observation[], solution: Solution, variances: Variances): Regression {
  const { columns, precision, alpha } = solution
  const covarianceWith = (terms: Term[]): Column['entries'] =>
    terms.flatMap(({ effect, group, weight }) =>
      (columns.get(effect)?.entries ?? []).map(([row, each]): [number, number] => [
        row,
        weight * groupVariance(variances, group) * each,
      ]),
    )
  return {
    meanOf: (terms) => dot(covarianceWith(terms), alpha),
    varianceOf: (terms) =>
      sum(terms.map(({ group, weight }) => groupVariance(variances, group) * weight ** 2)) -
      quadratic(covarianceWith(terms), precision),
    noiseVarianceOf: (noiseGroup) => groupVariance(variances, noiseGroup),
    // In closed form: Rasmussen and Williams, "Gaussian Processes for Machine Learning", 5.4.2, taken by blocks.
    leftOutResiduals() {
      const noise = noiseOf(observations, variances)
      return observations.map(({ block, noiseGroup }, row) => {
        const rows = observations.flatMap((other, index) => (other.block === block ? [index] : []))
        const covariance = inverse(rows.map((i) => rows.map((j) => precision[i][j]))).getRow(rows.indexOf(row))
        const residual = sum(rows.map((other, index) => covariance[index] * alpha[other]))
        // Uses the group's usual noise, since an outlier cannot be known in advance.
        return residual / Math.sqrt(covariance[rows.indexOf(row)] - noise[row] + groupVariance(variances, noiseGroup))
      })
    },
  }
}

/** `observe` is called once a round with the fit so far, so that a model that is not linear can follow its tangent. */
export function regress(observe: (meanOf: Regression['meanOf']) => Observation[]): Regression {
  let variances: Variances = { ofGroup: new Map(), noiseScales: [] }
  let meanOf: Regression['meanOf'] = () => 0
  for (let round = 1; ; round++) {
    const observations = observe(meanOf)
    const solution = solve(observations, variances)
    const regression = regressionOf(observations, solution, variances)
    if (round === ROUNDS) return regression
    meanOf = regression.meanOf
    variances = relearn(observations, solution, variances)
  }
}
