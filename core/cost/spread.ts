/** Two independent errors as one, each a factor either way. Their logarithms add as squares. */
export function jointSpread(a: number, b: number): number {
  return Math.exp(Math.hypot(Math.log(a), Math.log(b)))
}
