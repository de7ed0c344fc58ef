/** Fit to budget: the goal on the left, and what the tuner finds on the right. */
import { signal, useSignal } from '@preact/signals'
import type { VNode } from 'preact'
import { useMemo, useState } from 'preact/hooks'
import type { Progress } from '../../../core/features/api/messages.ts'
import { tunedPoints, type LooksPoint } from '../../../core/features/charts/frontier.ts'
import type { Tuned } from '../../../core/features/tune/tune.ts'
import { tunedWords } from '../../../core/features/tune/words.ts'
import { techniqueOf } from '../../../core/preset/scene-kinds.ts'
import type { Project } from '../../../core/run/frame-planner.ts'
import type { BorrowGpu } from '../../measure/attempts.ts'
import { tune } from '../../tune-job.ts'
import { underTier } from '../state/selection.ts'
import { budget, changeBudget, conditions, ownProfiles, phone, phones, project, withChoices } from '../state/session.ts'
import { Button, Dialog } from '../widgets/dialog.tsx'
import { useJob } from '../widgets/use-job.ts'
import { applyChoice } from './apply.ts'
import { FrontierChart } from './frontier-chart.tsx'
import { GoalForm, type TuneGoal } from './goal-form.tsx'

export const isTuneOpen = signal(false)

interface FinishedSearch {
  base: Project
  wish: TuneGoal
  tuned: Tuned
}

/** The last result, kept while its inputs are unchanged, so that another point can be tried without a new search. */
let last: { found: FinishedSearch; inputs: unknown[] } | undefined

function currentInputs(): unknown[] {
  return [project.peek(), phone.peek(), budget.peek(), conditions.peek(), ownProfiles.peek()]
}

function close(): void {
  isTuneOpen.value = false
}

function apply(found: FinishedSearch, point: LooksPoint): void {
  const { gpus, budgetMs } = found.wish
  close()
  changeBudget({ ms: budgetMs })
  if (!gpus.includes(phone.peek().id)) phone.value = phones.peek().find(({ id }) => id === gpus[0])!
  applyChoice(found.base, point, point.label)
  last = { found, inputs: currentInputs() }
}

function Outcome({ found, points }: { found: FinishedSearch; points: LooksPoint[] }): VNode {
  const { base, tuned } = found
  const { headline, details } = tunedWords(base.preset, tuned)
  const color = tuned.best ? techniqueOf(base.preset.scene, tuned.best.technique).color : 'var(--over)'
  return (
    <div>
      <section class="verdict" aria-label="Best fit" style={{ '--technique': color }}>
        <p class="headline" role="status">
          {headline}
        </p>
        <ul>
          {details.map((line) => (
            <li key={line}>{line}</li>
          ))}
        </ul>
      </section>
      {points.length > 0 && (
        <FrontierChart
          preset={base.preset}
          points={points}
          budgetMs={tuned.goal.budgetMs}
          onPick={(point) => apply(found, point)}
        />
      )}
    </div>
  )
}

export function TuneOffer(): VNode {
  return (
    <div class="offer tune-offer">
      <p class="note">Search every technique and its settings.</p>
      <Button title="Find the best-looking shadow that fits" onClick={() => (isTuneOpen.value = true)}>
        Fit to budget
      </Button>
    </div>
  )
}

export function TuneDialog({ borrowGpu }: { borrowGpu: BorrowGpu }): VNode {
  const [found, setFound] = useState(() =>
    last?.inputs.every((each, at) => each === currentInputs()[at]) ? last.found : null,
  )
  const [wish, setWish] = useState<TuneGoal>(
    found?.wish ?? { gpus: [phone.peek().id], budgetMs: budget.peek().ms, budgetMib: null, needs: [] },
  )
  // A point that was applied must not become the start of the next search.
  const [base] = useState(() => {
    const open = project.peek()!
    return found?.base ?? underTier({ ...open, preset: withChoices(open.preset) })
  })
  const [asked, setAsked] = useState<TuneGoal | null>(null)
  const [refusal, setRefusal] = useState<string | null>(null)
  const progress = useSignal<Progress>({ stage: 'scoring', fraction: 0 })
  const failure = useJob(
    async (abort) => {
      if (!asked) return
      const { needs, ...goal } = asked
      progress.value = { stage: 'scoring', fraction: 0 }
      const tuned = await borrowGpu((executor) =>
        tune(executor, { project: base, goal, needs }, abort, (next) => (progress.value = next)),
      )
      abort.throwIfAborted()
      last = { found: { base, wish: asked, tuned }, inputs: currentInputs() }
      setFound(last.found)
    },
    [asked],
  )
  const points = useMemo(() => (found ? tunedPoints(base.preset, found.tuned) : []), [found])
  const best = points.find((point) => point.best)
  const isSearching = asked && !found && !failure
  const change = (next: TuneGoal): void => {
    setWish(next)
    setAsked(null)
    setFound(null)
    setRefusal(null)
  }
  const primary = (text: string, help: string, onClick: () => void): VNode => (
    <button type="button" class="button primary" title={help} onClick={onClick}>
      {text}
    </button>
  )
  const actions = isSearching ? (
    <Button onClick={() => setAsked(null)}>Cancel</Button>
  ) : !found ? (
    primary('Find the best shadow', 'Search for the best look within these limits', () => setAsked({ ...wish }))
  ) : best ? (
    primary('Apply the best', 'Take these settings into the window. Undo takes them back.', () => apply(found, best))
  ) : (
    <Button onClick={close}>Done</Button>
  )
  return (
    <Dialog title="Fit to budget" class="tune" failure={refusal ?? failure} actions={actions} onClose={close}>
      <GoalForm scene={base.preset.scene} wish={wish} onChange={change} onRefuse={setRefusal} />
      {found ? (
        <Outcome found={found} points={points} />
      ) : isSearching ? (
        <div class="waiting">
          <p role="status">{progress.value.stage === 'scoring' ? 'Drawing the reference…' : 'Trying settings…'}</p>
          <progress aria-label="Tuning" value={progress.value.fraction} />
        </div>
      ) : (
        <p class="waiting quiet">
          Every technique and its settings are tried against a slow, right picture. The best-looking one that fits on
          all of these phones wins.
        </p>
      )}
    </Dialog>
  )
}
