/** What the tuner is asked for. */
import type { VNode } from 'preact'
import { profileLabel } from '../../../core/cost/profiles.ts'
import type { Goal } from '../../../core/features/tune/tune.ts'
import { sceneKinds } from '../../../core/preset/scene-kinds.ts'
import type { Need } from '../../../core/scene/needs.ts'
import type { SceneName } from '../../../core/scenes/scene.ts'
import { tier } from '../state/selection.ts'
import { phones, project } from '../state/session.ts'
import { NumberField, Select } from '../widgets/fields.tsx'
import { IconButton } from '../widgets/icon.tsx'

export interface TuneGoal extends Goal {
  needs: Need[]
}

const NEED_WORDS: Record<Need, string> = {
  'light-moves': 'The light moves',
  'sprites-turn': 'Sprites turn or flip',
  'objects-move': 'Objects move',
}

interface GoalFormProps {
  scene: SceneName
  wish: TuneGoal
  onChange: (wish: TuneGoal) => void
  onRefuse: (reason: string) => void
}

export function GoalForm({ scene, wish, onChange, onRefuse }: GoalFormProps): VNode {
  const { gpus, needs } = wish
  const change = (patch: Partial<TuneGoal>): void => onChange({ ...wish, ...patch })
  const amount = (key: 'budgetMs' | 'budgetMib') => (value: number | string | null) =>
    value === null || (typeof value === 'number' && value > 0)
      ? change({ [key]: value })
      : onRefuse(`"${value}" is no budget; expected a number above 0.`)
  const labelOf = (id: string): string => profileLabel(phones.value.find((each) => each.id === id)!)
  const others = phones.value.filter(({ id }) => !gpus.includes(id))
  return (
    <div class="goal">
      <h3>It must fit on</h3>
      <ul aria-label="Phones">
        {gpus.map((id) => (
          <li key={id}>
            <span class="name" title={labelOf(id)}>
              {labelOf(id)}
            </span>
            {gpus.length > 1 && (
              <IconButton
                icon="close"
                label={`Remove ${labelOf(id)}`}
                onClick={() => change({ gpus: gpus.filter((other) => other !== id) })}
              />
            )}
          </li>
        ))}
      </ul>
      <Select
        key={gpus.length}
        label="Add a phone"
        title="The shadow must fit on every phone in the list"
        options={[{ value: '', label: 'Add a phone…' }, ...others.map(({ id }) => ({ value: id, label: labelOf(id) }))]}
        value=""
        onChange={(id) => change({ gpus: [...gpus, id] })}
      />
      <h3>Shadows may add</h3>
      <div class="size">
        <NumberField
          label="Time budget"
          title="The time that shadows may add to a frame"
          unit="ms"
          value={wish.budgetMs}
          onCommit={amount('budgetMs')}
        />
        <NumberField
          label="Memory budget"
          title="The memory that shadows may add. Empty for no limit."
          unit="MiB"
          placeholder="any"
          value={wish.budgetMib}
          onCommit={amount('budgetMib')}
        />
      </div>
      <h3>In the game</h3>
      {sceneKinds[scene].needs.map((need) => (
        <label key={need} title="Leaves out the techniques that cannot follow this">
          {NEED_WORDS[need]}
          <input
            type="checkbox"
            role="switch"
            class="switch"
            checked={needs.includes(need)}
            onChange={({ currentTarget }) =>
              change({ needs: currentTarget.checked ? [...needs, need] : needs.filter((other) => other !== need) })
            }
          />
        </label>
      ))}
      {tier.value && project.value!.preset.tiers.length > 1 && (
        <p class="note">It starts from the tier {tier.value.name}. The Quality tab chooses another.</p>
      )}
    </div>
  )
}
