import { computed, signal } from '@preact/signals'
import type { PhoneResult } from '../../../core/features/phone/result.ts'
import type { Project } from '../../../core/run/frame-planner.ts'
import { compared } from './comparison.ts'

export const lastPhoneRun = signal<{ project: Project; result: PhoneResult } | null>(null)

/** What a phone measured, for as long as the figures are of the scene that it drew. */
export const phoneTimes = computed(() =>
  lastPhoneRun.value?.project === compared.value ? lastPhoneRun.value.result : null,
)
