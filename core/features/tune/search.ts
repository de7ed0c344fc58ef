/** The best-looking choice within limits, among all of a scene's spaces. */
import { sumOf } from '../../base/lists.ts'
import { LOOKS_TIE } from '../../run/looks-score.ts'
import type { Evaluator, BudgetLimits, TechniqueSpace } from './choice.ts'
import { climb, type LocalBest } from './climb.ts'
import { choiceAt, TrialTable, MAX_FRONTIER_POINTS, type SearchResult } from './trial-table.ts'

export interface SearchOptions {
  /** Try every choice, assuming nothing. */
  exhaustive?: boolean
  onProgress?: (fraction: number) => void
}

/** Scores all, and then counts from the best-looking down, until the rest have lost to one that fits. */
async function tryAll(
  trials: TrialTable,
  evaluator: Evaluator,
  space: TechniqueSpace,
  onMove: () => void,
): Promise<void> {
  const places = space.axes.reduce<number[][]>(
    (some, axis) => some.flatMap((place) => axis.map((_, index) => [...place, index])),
    [[]],
  )
  const spots = []
  for (const place of places) {
    for (const step of space.ladder.keys()) {
      const spot = { space, place, step }
      spots.push({ ...spot, looks: await evaluator.looks(choiceAt(spot)) })
    }
    onMove()
  }
  // The best of a technique that loses is shown too.
  for (const [rank, spot] of spots.sort((a, b) => b.looks - a.looks).entries()) {
    if (rank > 0 && spot.looks < trials.topLooks() - LOOKS_TIE) break
    await trials.score(await trials.entryAt(spot, 'count'))
  }
}

export async function search(
  spaces: TechniqueSpace[],
  evaluator: Evaluator,
  limits: BudgetLimits,
  { exhaustive = false, onProgress }: SearchOptions = {},
): Promise<SearchResult> {
  const trials = new TrialTable(evaluator, limits)
  const techniques = [...new Set(spaces.map(({ technique }) => technique))]
  const movesIn = ({ axes }: TechniqueSpace): number =>
    exhaustive ? axes.reduce((count, axis) => count * axis.length, 1) : axes.flat().length
  const allMoves = sumOf(spaces, movesIn)
  const report = (moves: number): void => onProgress?.(moves / (allMoves + MAX_FRONTIER_POINTS))
  let moves = 0
  for (let confirmed = false; !confirmed;) {
    const bests = new Map<string, LocalBest>()
    let end = 0
    for (const [index, space] of spaces.entries()) {
      end += movesIn(space)
      const onMove = (): void => report(moves < end ? ++moves : moves)
      const sibling = bests.get(space.technique)
      const found = await (exhaustive
        ? tryAll(trials, evaluator, space, onMove)
        : climb(trials, space, sibling, onMove))
      if (found && (!sibling || found.fitness > sibling.fitness)) bests.set(space.technique, found)
      // Each mix has a mask of its own, which would have to be baked again later.
      if (spaces[index + 1]?.technique === space.technique) await trials.countShown(techniques, space)
      if (moves < end) report((moves = end))
    }
    if (!(await trials.confirm())) continue
    await trials.countShown(techniques)
    confirmed = await trials.confirm()
  }
  return trials.found(techniques)
}
