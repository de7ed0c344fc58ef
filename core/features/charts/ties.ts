import type { Estimate } from '../../base/statistics.ts'

/** The maximal groups in which every range overlaps every other, cheapest first. Ties are not transitive. */
export function tiesAmong<Row extends { range: Estimate }>(rows: Row[]): Row[][] {
  // Ranges that all overlap share a point, and the lowest of their upper ends is always one.
  const ends = [...new Set(rows.map(({ range }) => range.high))].sort((a, b) => a - b)
  return (
    ends
      .map((end) => rows.filter(({ range }) => range.low <= end && end <= range.high))
      // A group that no range has joined since the previous end is a subset of the previous group.
      .filter((group, i) => group.length > 1 && (i === 0 || group.some(({ range }) => range.low > ends[i - 1])))
  )
}
