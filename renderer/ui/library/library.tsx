import { useSignal } from '@preact/signals'
import type { ComponentChildren, VNode } from 'preact'
import { useEffect } from 'preact/hooks'
import { messageOf } from '../../../core/base/errors.ts'
import { baseName, someOf } from '../../../core/base/names.ts'
import { shareText } from '../../../core/features/share/text.ts'
import { BUILT_IN_LESSONS, builtInPreset } from '../../../core/preset/built-in.ts'
import type { LibraryEntry } from '../../../core/preset/library.ts'
import type { Preset } from '../../../core/preset/preset.ts'
import * as library from '../state/library.ts'
import { Button, Dialog } from '../widgets/dialog.tsx'
import { TextField } from '../widgets/fields.tsx'

interface Row extends LibraryEntry {
  kind: 'current' | 'own' | 'built-in'
  description?: string
}

const CURRENT = ':current'

const builtInRows = BUILT_IN_LESSONS.map(({ id, name, description }): Row => ({
  kind: 'built-in',
  id: `:${id}`,
  name,
  description,
  preset: builtInPreset(id),
}))

function artWords({ inputs, scene }: Preset): string {
  return inputs.length > 0
    ? someOf(inputs.map(({ path }) => baseName(path)))
    : `Built-in ${scene === 'model' ? 'village' : scene}`
}

function close(): void {
  library.isLibraryOpen.value = false
}

function LibraryDialog(): VNode {
  const failure = useSignal<string | null>(null)
  const status = useSignal('')
  const chosenId = useSignal(CURRENT)
  const current = library.currentPreset()
  /** The name and description under which the open settings will be saved. */
  const draft = useSignal({ name: current?.name ?? 'My preset', description: current?.description })

  /** Runs a job, and shows the text that it returns or its error. */
  const runAndReport = async (job: () => Promise<string | void>): Promise<void> => {
    failure.value = null
    status.value = ''
    try {
      status.value = (await job()) ?? ''
    } catch (cause) {
      failure.value = messageOf(cause)
    }
  }
  useEffect(() => void runAndReport(library.loadLibrary), [])

  const choose = (job: () => Promise<string | undefined>): void =>
    void runAndReport(async () => {
      chosenId.value = (await job()) ?? chosenId.value
    })
  const leaveAfter = (job: () => Promise<boolean>): void =>
    void runAndReport(async () => {
      if (await job()) close()
    })
  const save = (job: () => Promise<string | null>): void =>
    void runAndReport(() => job().then((path) => (path === null ? '' : `Saved ${path}.`)))

  const currentRows: Row[] = current ? [{ kind: 'current', id: CURRENT, ...draft.value, preset: current }] : []
  const ownRows = library.entries.value.map((entry): Row => ({
    ...entry,
    kind: 'own',
    description: entry.preset?.description,
  }))
  const rows = [...currentRows, ...ownRows, ...builtInRows]
  const row = rows.find(({ id }) => id === chosenId.value) ?? rows[0]
  const { kind, name, description } = row
  // A built-in preset's description holds only for its exact settings, so a copy does not keep it.
  const preset = row.preset && { ...row.preset, name, description: kind === 'built-in' ? undefined : description }
  const lastDeleted = library.deleted.value.at(-1)

  const edit = (patch: { name?: string; description?: string }): void => {
    if (kind === 'current') draft.value = { ...draft.value, ...patch }
    else choose(() => library.keep({ ...preset!, ...patch }, patch.name ?? name, row.id).then(() => undefined))
  }
  const copy = async (): Promise<string> => {
    await navigator.clipboard.writeText(shareText(preset!))
    return preset!.inputs.length > 0 ? 'Copied. The text holds no art; an exported file does.' : 'Copied.'
  }
  const group = (title: string, members: Row[], empty?: ComponentChildren): VNode => (
    <div role="group" aria-label={title}>
      <h3 class="quiet">{title}</h3>
      {members.length === 0 && <p class="quiet">{empty}</p>}
      {members.map((member) => (
        <button
          key={member.id}
          type="button"
          aria-pressed={member === row}
          title={member.description ?? member.damage ?? member.name}
          onClick={() => choose(async () => member.id)}
          onDblClick={() =>
            member.kind !== 'current' && member.preset && leaveAfter(() => library.openPreset(member.preset!))
          }
        >
          {member.kind === 'current' ? 'Current settings' : member.name}
        </button>
      ))}
    </div>
  )

  return (
    <Dialog
      title="Presets"
      class="library"
      failure={failure.value}
      onClose={close}
      actions={
        <>
          <span class="field">
            <input
              type="text"
              autocomplete="off"
              spellcheck={false}
              aria-label="Shared text"
              title="Opens a text that was made with Copy as text. Type or paste it, then press Enter."
              placeholder="Paste a shared text here"
              onPaste={(event) => {
                event.preventDefault()
                const text = event.clipboardData!.getData('text')
                leaveAfter(() => library.openText(text))
              }}
              onChange={({ currentTarget: { value } }) => value && leaveAfter(() => library.openText(value))}
            />
          </span>
          <Button
            title="Open a .json or .shadowbench preset, and keep it here"
            onClick={() => choose(library.importPreset)}
          >
            Import
          </Button>
        </>
      }
    >
      <div class="library-list scroll">
        {current && group('Open now', currentRows)}
        {group('Yours', ownRows, 'None yet.')}
        {group('Built in', builtInRows)}
      </div>
      <section class="library-detail" aria-label="Chosen preset" key={row.id}>
        {kind === 'built-in' || !preset ? (
          <>
            <h3>{name}</h3>
            <p>{description ?? row.damage}</p>
          </>
        ) : (
          <>
            <label class="quiet" for="preset-name">
              Name
            </label>
            <TextField
              id="preset-name"
              label="Name"
              title="Its name in the library and in shared files"
              text={name}
              onCommit={(text) => edit({ name: text })}
            />
            <label class="quiet" for="preset-description">
              Description
            </label>
            <TextField
              id="preset-description"
              label="Description"
              title="A note for whoever opens it"
              text={description ?? ''}
              onCommit={(text) => edit({ description: text.trim() || undefined })}
            />
          </>
        )}
        {preset && (
          <p class="quiet">
            {artWords(preset)} · {preset.techniques.join(', ')}
          </p>
        )}
        <div class="library-actions">
          {preset && kind === 'current' && (
            <Button title="Keep these settings among yours" onClick={() => choose(() => library.keep(preset, name))}>
              Save
            </Button>
          )}
          {preset && kind !== 'current' && (
            <>
              <Button title="Show it in the window" onClick={() => leaveAfter(() => library.openPreset(row.preset!))}>
                Open
              </Button>
              <Button title="Keep a copy among yours" onClick={() => choose(() => library.keep(preset, name))}>
                Duplicate
              </Button>
            </>
          )}
          {kind === 'own' && current && (
            <Button
              title="Put the current settings in its place"
              onClick={() => choose(() => library.replace(row, current))}
            >
              Update
            </Button>
          )}
          {kind === 'own' && (
            <Button title="This can be undone" onClick={() => void runAndReport(() => library.remove(row))}>
              Delete
            </Button>
          )}
        </div>
        {preset && (
          <div class="library-actions">
            <Button title="The settings without the art, to paste into chat" onClick={() => void runAndReport(copy)}>
              Copy as text
            </Button>
            <Button
              title="One .shadowbench file that repeats this on another computer"
              onClick={() => save(() => library.exportBundle(preset))}
            >
              Export with art
            </Button>
            <Button
              title="A readable file that names the art, for version control"
              onClick={() => save(() => library.exportJson(preset))}
            >
              Export JSON
            </Button>
          </div>
        )}
        <p role="status">{status.value}</p>
        {lastDeleted && (
          <div class="library-actions library-undo">
            <span>
              {ownRows.some((own) => own.name === lastDeleted.name) ? 'Replaced' : 'Deleted'} {lastDeleted.name}.
            </span>
            <Button title="Bring the old one back" onClick={() => choose(library.undoRemove)}>
              Undo
            </Button>
          </div>
        )}
      </section>
    </Dialog>
  )
}

/** The top bar's button, and the dialog that it opens. */
export function Library(): VNode {
  return (
    <>
      <Button title="Lessons, your saved settings, and sharing" onClick={() => (library.isLibraryOpen.value = true)}>
        Presets
      </Button>
      {library.isLibraryOpen.value && <LibraryDialog />}
    </>
  )
}
