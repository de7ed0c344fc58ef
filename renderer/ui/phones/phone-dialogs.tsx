import type { VNode } from 'preact'
import type { BorrowGpu } from '../../measure/attempts.ts'
import { phoneDialog } from '../state/phone-dialog.ts'
import { CalibrateDialog } from './calibrate-dialog.tsx'
import { MeasureDialog } from './measure-dialog.tsx'
import { ProfileDialog } from './profile-dialog.tsx'

export function PhoneDialogs({ borrowGpu }: { borrowGpu: BorrowGpu }): VNode | null {
  if (phoneDialog.value === null) return null
  const Shown = { profile: ProfileDialog, calibrate: CalibrateDialog, measure: MeasureDialog }[phoneDialog.value]
  return <Shown borrowGpu={borrowGpu} />
}
