import { signal } from '@preact/signals'
import { budget, conditions, phone, project } from './session.ts'

/** What was just done. It goes with the next change, after which its undo would take that back too. */
export const notice = signal<{ text: string; undo?: () => void } | null>(null)

for (const cause of [project, phone, budget, conditions]) cause.subscribe(() => (notice.value = null))
