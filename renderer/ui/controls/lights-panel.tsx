/** The list of lights, and the settings of the chosen one. */
import type { VNode } from 'preact'
import type { ParamInfo } from '../../../core/params/describe.ts'
import type { LightSettings } from '../../../core/scenes/level/lights.ts'
import type { LightParams } from '../../../core/scenes/level/params.ts'
import { levelParams, light, lights, selectLight } from '../state/selection.ts'
import { changeParams } from '../state/session.ts'
import { Icon, IconButton } from '../widgets/icon.tsx'
import { Control, Switch } from './param-control.tsx'

type Kind = LightSettings['kind']

const KIND_NAMES: Record<Kind, string> = { directional: 'Sun', spot: 'Spot', point: 'Point' }

const UNUSED: Record<Kind, (keyof LightParams)[]> = {
  directional: ['position', 'range', 'cone'],
  spot: [],
  point: ['yaw', 'pitch', 'cone'],
}

function addLight(kind: Kind): void {
  const stem = KIND_NAMES[kind].toLowerCase()
  const taken = new Set(lights.peek().map(({ id }) => id))
  let count = 1
  while (taken.has(`${stem}-${count}`)) count++
  changeParams({ [`lights.${stem}-${count}.kind`]: kind })
  selectLight(`${stem}-${count}`)
}

function LightRow({ id, kind, color, on, origin }: LightSettings): VNode {
  return (
    <li class={on ? 'row' : 'row off'} aria-current={id === light.value?.id}>
      <button type="button" title="Show this light's settings" onClick={() => selectLight(id)}>
        <span style={{ color: `color-mix(in srgb, ${color} 60%, var(--text))` }}>
          <Icon name={kind} />
        </span>
        <span class="name">{id}</span>
      </button>
      {origin === 'added' && (
        <IconButton icon="close" label={`Remove ${id}`} onClick={() => changeParams({ [`lights.${id}`]: undefined })} />
      )}
      <Switch label={`${id} on`} on={on} onChange={(next) => changeParams({ [`lights.${id}.on`]: next })} />
    </li>
  )
}

export function LightsPanel({ table }: { table: ParamInfo }): VNode {
  const chosen = light.value
  const own: LightParams = (chosen && levelParams.value!.lights[chosen.id]) ?? {}
  const controlOf = (settings: LightSettings, field: ParamInfo): VNode | false => {
    const key = field.path as keyof LightParams
    const path = `lights.${settings.id}.${key}`
    // An added light exists only through its `kind` parameter, so that must not offer a reset.
    const changed = own[key] !== undefined && !(key === 'kind' && settings.origin === 'added')
    return (
      key !== 'on' &&
      !UNUSED[settings.kind].includes(key) && (
        <Control key={path} info={{ ...field, path }} value={settings[key]} changed={changed} />
      )
    )
  }
  return (
    <>
      <div class="section block">
        <ul class="rows-of lights" aria-label="Lights">
          {lights.value.map((each) => (
            <LightRow key={each.id} {...each} />
          ))}
        </ul>
        <div class="adders">
          {Object.entries(KIND_NAMES).map(([kind, name]) => (
            <button
              key={kind}
              type="button"
              class="button"
              aria-label={`Add a ${name.toLowerCase()} light`}
              title="Add a light of this kind, to see what its shadow costs"
              onClick={() => addLight(kind as Kind)}
            >
              <Icon name="plus" />
              {name}
            </button>
          ))}
        </div>
      </div>
      {chosen && (
        <div class="section block" role="group" aria-label={`Light ${chosen.id}`}>
          {table.fields!.map((field) => controlOf(chosen, field))}
        </div>
      )}
    </>
  )
}
