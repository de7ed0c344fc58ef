/** The window's one verdict, which its panels, menus and reports all read. */
import { computed } from '@preact/signals'
import { judge } from '../../../core/run/verdict.ts'
import type { Result } from '../../../core/scene/result.ts'
import { compared, run } from './comparison.ts'
import { scored } from './looks.ts'
import { budget, phone, project } from './session.ts'

/**
 * The run with its looks scores, if there are any. Scores are always for the open project, so they are not added to the
 * run of an earlier one.
 */
export const scoredRun = computed(() => {
  if (!run.value || !scored.value || compared.value !== project.value) return run.value
  const { results, baselines } = scored.value.run
  const looks = new Map([...results, ...baselines].map((result) => [result.id, result.looks]))
  const withLooks = (result: Result): Result => ({ ...result, looks: looks.get(result.id) ?? null })
  return { ...run.value, results: run.value.results.map(withLooks), baselines: run.value.baselines.map(withLooks) }
})

export const judged = computed(() => scoredRun.value && judge(scoredRun.value, phone.value, budget.value))
