import { useSignal } from '@preact/signals'
import type { VNode } from 'preact'
import { messageOf } from '../../../core/base/errors.ts'
import { copyOf } from '../../../core/cost/profile-edit.ts'
import { profileLabel } from '../../../core/cost/profiles.ts'
import { closePhoneDialog, phoneDialog } from '../state/phone-dialog.ts'
import { addProfile, deleteProfile, editProfile, exportProfile, importProfiles, isKept } from '../state/profiles.ts'
import { phone } from '../state/session.ts'
import { Button, Dialog } from '../widgets/dialog.tsx'
import { ProfileForm } from './profile-form.tsx'

export function ProfileDialog(): VNode {
  const failure = useSignal<string | null>(null)
  /** The id of the profile whose deletion waits for a second click. */
  const pendingDeleteId = useSignal<string | null>(null)
  const profile = phone.value
  const editable = isKept(profile)
  const reportFailure = (work: Promise<unknown>): void => {
    failure.value = pendingDeleteId.value = null
    work.catch((cause: unknown) => (failure.value = messageOf(cause)))
  }
  const isConfirmingDelete = pendingDeleteId.value === profile.id
  return (
    <Dialog
      title={`Profile of ${profileLabel(profile)}`}
      class="profile"
      failure={failure.value}
      onClose={closePhoneDialog}
      actions={
        <>
          <span class="leading">
            <Button
              title="Make a profile of your own from this one"
              onClick={() => reportFailure(addProfile(copyOf(profile)))}
            >
              Copy
            </Button>
            <Button title="Add profiles from files" onClick={() => reportFailure(importProfiles())}>
              Import
            </Button>
            <Button title="Save this profile as a file" onClick={() => reportFailure(exportProfile(profile))}>
              Export
            </Button>
            {editable && (
              <Button
                title="Remove this profile, after a second click"
                onClick={() =>
                  isConfirmingDelete ? reportFailure(deleteProfile(profile)) : (pendingDeleteId.value = profile.id)
                }
              >
                {isConfirmingDelete ? 'Delete for good' : 'Delete'}
              </Button>
            )}
          </span>
          <Button title="Measure this computer's GPU into a profile" onClick={() => (phoneDialog.value = 'calibrate')}>
            Calibrate this computer
          </Button>
          <Button
            title="Measure a phone on your network into a profile"
            onClick={() => (phoneDialog.value = 'measure')}
          >
            Measure on my phone
          </Button>
        </>
      }
    >
      <p class="quiet">
        {editable
          ? 'This profile is yours, and changes are kept at once. A figure that you edit becomes your estimate.'
          : 'To change its figures, make a copy.'}
      </p>
      <fieldset disabled={!editable}>
        <ProfileForm key={profile.id} profile={profile} onEdit={(edit) => reportFailure(editProfile(edit))} />
      </fieldset>
    </Dialog>
  )
}
