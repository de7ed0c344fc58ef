import type { Estimate } from '../run/run.ts'

/** The largest groups in which every range overlaps every other, cheapest first. A tie with a tie is not a tie. */
export function tiesAmong<Row extends { range: Estimate }>(rows: Row[]): Row[][] {
  // Ranges that all overlap share a point, and the lowest of their upper ends is always one.
  const ends = [...new Set(rows.map(({ range }) => range.high))].sort((a, b) => a - b)
  const groups = ends.map((end) => rows.filter(({ range }) => range.low <= end && end <= range.high))
  const within = (group: Row[], other: Row[]): boolean => other !== group && group.every((row) => other.includes(row))
  return groups.filter((group) => group.length > 1 && !groups.some((other) => within(group, other)))
}
