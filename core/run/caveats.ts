/** What a verdict says before it gives a figure: what the figures leave out, and what they guess. */
import { listOf } from '../base/names.ts'
import { plural } from '../base/units.ts'
import type { Run } from './run.ts'

/** `18 particle systems and 2 missing files`. Empty where all of the level is drawn. */
export function notDrawnWords({ findings }: Pick<Run, 'findings'>): string {
  return listOf(findings.flatMap(({ tally }) => (tally ? plural(tally.count, tally.noun) : [])))
}

export function caveatsOf({ findings }: Pick<Run, 'findings'>): string[] {
  const notDrawn = notDrawnWords({ findings })
  const guessesView = findings.some(({ code }) => code === 'default-camera')
  return [
    ...(notDrawn ? [`Not drawn or priced: ${notDrawn}.`] : []),
    ...(guessesView ? ["The view is a guess, and costs follow what is on screen, so set your game's."] : []),
  ]
}
