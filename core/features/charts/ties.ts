import type { Estimate } from '../../base/statistics.ts'

/** The largest groups in which every range overlaps every other, cheapest first. A tie with a tie is not a tie. */
export function tiesAmong<Row extends { range: Estimate }>(rows: Row[]): Row[][] {
  // Ranges that all overlap share a point, and the lowest of their upper ends is always one.
  const ends = [...new Set(rows.map(({ range }) => range.high))].sort((a, b) => a - b)
  return (
    ends
      .map((end) => rows.filter(({ range }) => range.low <= end && end <= range.high))
      // One that no range has joined since the last end is only what is left of the last group.
      .filter((group, i) => group.length > 1 && (i === 0 || group.some(({ range }) => range.low > ends[i - 1])))
  )
}
