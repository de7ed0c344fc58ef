/** What changed between the pinned run and the present one. */
import type { VNode } from 'preact'
import { useMemo, useState } from 'preact/hooks'
import { leadProfile } from '../../../core/cost/profiles.ts'
import { diffRuns } from '../../../core/features/report/diff.ts'
import type { Snapshot } from '../../../core/features/report/kept.ts'
import { diffHeadline, diffTables } from '../../../core/features/report/tables.ts'
import { titleOf } from '../../../core/run/cases.ts'
import { TableView } from '../../report/table.tsx'
import { Wipe } from '../../report/wipe.tsx'
import { judged } from '../state/judged.ts'
import { Select } from '../widgets/fields.tsx'
import { Icon } from '../widgets/icon.tsx'

interface ChangesProps {
  before: Snapshot
  after: Snapshot
}

function PictureChange({ before, after }: ChangesProps): VNode | null {
  const [pick, setPick] = useState<string>()
  if (!before.pictures) return <p class="note">Only pinned runs keep their pictures.</p>
  if (!after.pictures) return <p class="note">Drawing the pictures…</p>
  const { preset, results } = after.run
  const shared = results.filter(({ id }) => id in before.pictures!)
  if (shared.length === 0) return null
  const wanted = pick ?? judged.value?.verdict.subject
  const { id } = shared.find((result) => result.id === wanted) ?? shared.at(-1)!
  const [left, right] = [before.pictures[id], after.pictures[id]]
  return (
    <>
      <div class="wipe-sides">
        <b>Before</b>
        <Select
          label="Technique in the pictures"
          options={shared.map((result) => ({ value: result.id, label: titleOf(preset, result) }))}
          value={id}
          onChange={setPick}
        />
        <b>After</b>
      </div>
      <Wipe left={{ src: left, alt: 'Before' }} right={{ src: right, alt: 'After' }} />
      {left === right && <p class="note">The two pictures are the same.</p>}
    </>
  )
}

export function Changes({ before, after }: ChangesProps): VNode {
  const diff = useMemo(() => diffRuns(before.run, after.run), [before.run, after.run])
  return (
    <section aria-label="Changes">
      <p class="headline" role="status">
        {diffHeadline(diff)}
      </p>
      {diff.warnings.map((warning) => (
        <p key={warning} class="note caution">
          <Icon name="warning" />
          {warning}
        </p>
      ))}
      <PictureChange before={before} after={after} />
      {diffTables(diff, leadProfile(after.run.preset).id).map((table) => (
        <TableView key={table.title} table={table} />
      ))}
    </section>
  )
}
