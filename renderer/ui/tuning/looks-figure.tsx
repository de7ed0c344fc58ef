import type { VNode } from 'preact'
import { useMemo } from 'preact/hooks'
import { runPoints } from '../../../core/features/charts/frontier.ts'
import { allowanceMs } from '../../../core/run/budget.ts'
import type { Judged } from '../../../core/run/verdict.ts'
import type { BorrowGpu } from '../../measure/attempts.ts'
import { judged } from '../state/judged.ts'
import { cancelScoring, isScoring, scoreLooks } from '../state/looks.ts'
import { project } from '../state/session.ts'
import { Button } from '../widgets/dialog.tsx'
import { KindTag } from '../widgets/kind-tag.tsx'
import { applyChoice } from './apply.ts'
import { FrontierChart } from './frontier-chart.tsx'

function Scores({ run, phone, budget }: Judged): VNode {
  const points = useMemo(() => runPoints(run, phone, budget), [run, phone, budget])
  if (points.length === 0) return <p class="note">No technique that is switched on draws a shadow on this phone.</p>
  return (
    <FrontierChart
      preset={run.preset}
      points={points}
      budgetMs={allowanceMs(budget)}
      onPick={(point) => applyChoice(project.peek()!, point, point.label)}
    />
  )
}

export function LooksFigure({ borrowGpu }: { borrowGpu: BorrowGpu }): VNode {
  const shown = judged.value?.run.results.some(({ looks }) => looks !== null) && judged.value
  return (
    <section class="figure" aria-label="Looks">
      <header class="heading">
        <h2>Looks</h2>
        <span class="subject">100% is the reference</span>
        {shown && <KindTag kind="estimated" />}
      </header>
      {shown ? (
        <Scores {...shown} />
      ) : (
        <div class="offer">
          <p class="note" role="status">
            {isScoring.value
              ? 'Drawing the reference. The picture waits meanwhile.'
              : 'How near each technique comes to a slow, right picture. The verdict then goes by that.'}
          </p>
          {isScoring.value ? (
            <Button title="Go back to the picture" onClick={cancelScoring}>
              Stop scoring
            </Button>
          ) : (
            <Button
              title="Draw the reference and score each technique against it"
              onClick={() => void scoreLooks(borrowGpu)}
            >
              Score the looks
            </Button>
          )}
        </div>
      )}
    </section>
  )
}
