/** Pattern search (Hooke and Jeeves, 1961) over logarithms. The model takes maxima, so it has no smooth gradient. */

export interface Unknown {
  start: number
  min: number
  max: number
}

type Values = Record<string, number>

const FIRST_STEP = 0.7
const LAST_STEP = 0.004
/**
 * A regularisation weight. It pulls each unknown toward its start, so that one which no benchmark constrains stays
 * sensible.
 */
const REGULARIZATION = 2e-4
const MIN_GAIN = 1e-6

export function minimize(
  unknowns: Record<string, Unknown>,
  lossOf: (values: Values) => number,
): { values: Values; loss: number } {
  const entries = Object.entries(unknowns)
  const regularizedLoss = (values: Values): number =>
    entries.reduce(
      (sum, [name, { start }]) => sum + REGULARIZATION * Math.log(values[name] / start) ** 2,
      lossOf(values),
    )
  let values = Object.fromEntries(entries.map(([name, { start }]) => [name, start]))
  let loss = regularizedLoss(values)
  const tries = (factorOf: (name: string) => number): boolean => {
    const moved = entries.map(([name, { min, max }]) => [
      name,
      Math.min(max, Math.max(min, values[name] * factorOf(name))),
    ])
    const candidate = Object.fromEntries(moved) as Values
    const candidateLoss = regularizedLoss(candidate)
    if (candidateLoss > loss - MIN_GAIN) return false
    ;[values, loss] = [candidate, candidateLoss]
    return true
  }
  for (let step = FIRST_STEP; step > LAST_STEP;) {
    const before = values
    for (const [moving] of entries) [step, -step].some((by) => tries((name) => (name === moving ? Math.exp(by) : 1)))
    const after = values
    if (after === before) step /= 2
    else while (tries((name) => after[name] / before[name]));
  }
  return { values, loss }
}
