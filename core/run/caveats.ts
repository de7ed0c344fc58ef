/** What a verdict says before it gives a figure: what the figures leave out, and what they guess. */
import { listOf } from '../base/names.ts'
import { formatShare, plural } from '../base/units.ts'
import type { Run } from './run.ts'

/** A run, or a project that has not been counted. */
type Caveated = Pick<Run, 'preset' | 'findings'> & Partial<Pick<Run, 'baselines'>>

/** `18 particle systems and 2 missing files`. Empty where all of the level is drawn. */
export function notDrawnWords({ findings }: Pick<Run, 'findings'>): string {
  return listOf(findings.flatMap(({ tally }) => (tally ? plural(tally.count, tally.noun) : [])))
}

/** With less of the screen covered, the camera is probably not where the game puts it. */
const MIN_COVERAGE = 0.1

function coverageCaveats({ preset, baselines = [] }: Caveated): string[] {
  const coverage = baselines.at(0)?.counted.coverage ?? 1
  if (preset.scene !== 'model' || preset.inputs.length === 0 || coverage >= MIN_COVERAGE) return []
  return [
    `Only ${formatShare(coverage)} of the screen is covered from this camera, so every cost is low. ` +
      'If your game moves the camera, set its view, or camera.id=fit.',
  ]
}

export function caveatsOf(run: Caveated): string[] {
  const { findings } = run
  const notDrawn = notDrawnWords({ findings })
  const guessesView = findings.some(({ code }) => code === 'default-camera')
  return [
    ...(notDrawn ? [`Not drawn or priced: ${notDrawn}.`] : []),
    ...(guessesView
      ? ["The view is a guess, and costs follow what is on screen, so set your game's."]
      : coverageCaveats(run)),
  ]
}
