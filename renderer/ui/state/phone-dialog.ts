import { signal } from '@preact/signals'

export const phoneDialog = signal<'profile' | 'calibrate' | 'measure' | null>(null)

export function closePhoneDialog(): void {
  phoneDialog.value = null
}
