import { signal } from '@preact/signals'
import { budget, conditions, phone, project } from './session.ts'

/** A message about the last action. The next change clears it, since its Undo would then undo that change instead. */
export const notice = signal<{ text: string; undo?: () => void } | null>(null)

for (const cause of [project, phone, budget, conditions]) cause.subscribe(() => (notice.value = null))
