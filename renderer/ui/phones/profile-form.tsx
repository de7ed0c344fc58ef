/** A profile's figures, each beside its source. */
import type { ComponentChildren, VNode } from 'preact'
import { EDITED, rangeAt, sourceOf, withField, withRangeEnd, type RangePath } from '../../../core/cost/profile-edit.ts'
import { capabilitiesSchema, type GpuProfile } from '../../../core/cost/profile.ts'
import { RATE_WORDS } from '../../../core/cost/rate-words.ts'
import { API_NAMES, type Api } from '../../../core/params/conditions.ts'
import { Switch } from '../controls/param-control.tsx'
import { NumberField, Select, TextField } from '../widgets/fields.tsx'
import { wordsFor } from '../widgets/words.ts'

type Capability = keyof GpuProfile['capabilities']

interface FormProps {
  profile: GpuProfile
  onEdit: (edit: (latest: GpuProfile) => GpuProfile) => void
}

const RANGES = [
  ...Object.entries(RATE_WORDS).map(([rate, words]) => ({ path: `rates.${rate}`, ...words })),
  { path: 'drawMicroseconds', title: 'A draw call', unit: 'µs of CPU' },
  { path: 'sustained', title: 'Speed when hot', unit: 'of peak' },
] as { path: RangePath; title: string; unit: string }[]

const CAPABILITY_TITLES: Record<Capability, string> = {
  apis: 'Graphics APIs',
  maxTextureSize: 'Largest texture',
  hiddenSurfaceRemoval: 'Hidden surfaces',
  trilinearCost: 'Trilinear cost',
  shadowSampleCost: 'Shadow tap cost',
  depthTextures: 'Depth textures',
  hardwarePcf: 'Hardware PCF',
  tiling: 'Tiling',
  etc2: 'ETC2',
  astc: 'ASTC',
}

const END_WORDS = { value: 'the best guess', low: 'the least that it may be', high: 'the most that it may be' }

const API_SETS: Api[][] = [['gles'], ['gles', 'vulkan'], ['vulkan', 'gles'], ['metal'], ['metal', 'gles']]

function Row(props: { profile: GpuProfile; path: string; title: VNode; children: ComponentChildren }): VNode {
  const { basis, note } = sourceOf(props.profile, props.path)
  const isEdited = note === EDITED.note
  return (
    <tr>
      {props.title}
      {props.children}
      <td>
        <div class="source" title={note}>
          <span class={`tag ${basis === 'estimate' ? 'estimated' : basis}`}>{isEdited ? 'your estimate' : basis}</span>
          {!isEdited && <span class="subject">{note}</span>}
        </div>
      </td>
    </tr>
  )
}

function CapabilityEditor({
  profile,
  name,
  set,
}: {
  profile: GpuProfile
  name: Capability
  set: (value: unknown) => void
}): VNode {
  const [label, value] = [CAPABILITY_TITLES[name], profile.capabilities[name]]
  if (typeof value === 'boolean') return <Switch label={label} on={value} onChange={set} />
  if (typeof value === 'number') return <NumberField label={label} value={value} onCommit={set} />
  if (typeof value === 'string') {
    const { options } = capabilitiesSchema.shape.hiddenSurfaceRemoval
    const named = options.map((each) => ({ value: each, label: wordsFor(each) }))
    return <Select label={label} options={named} value={value} onChange={set} />
  }
  const sets = API_SETS.map((apis) => (apis.join() === value.join() ? value : apis))
  const options = [...new Set([...sets, value])].map((apis) => ({
    value: apis,
    label: apis.map((api) => API_NAMES[api]).join(', '),
  }))
  return <Select label={label} options={options} value={value} onChange={set} />
}

export function ProfileForm({ profile, onEdit }: FormProps): VNode {
  const setter = (path: string) => (value: unknown) => onEdit((latest) => withField(latest, path, value))
  const setDevices = (text: string): void =>
    setter('devices')(
      text
        .split(',')
        .map((name) => name.trim())
        .filter(Boolean),
    )
  return (
    <>
      <div class="identity">
        <label title="The GPU's name">
          Name <TextField label="Name" text={profile.name} onCommit={(text) => setter('name')(text.trim())} />
        </label>
        <label title="Phones with this GPU, with commas between them">
          Phones <TextField label="Phones" text={profile.devices.join(', ')} onCommit={setDevices} />
        </label>
        <label title="The memory of a typical phone with this GPU">
          Memory <NumberField label="Memory" unit="MiB" value={profile.ramMiB} onCommit={setter('ramMiB')} />
        </label>
      </div>
      <table>
        <thead>
          <tr>
            <td />
            {['Best guess', 'Low', 'High', 'Source'].map((title) => (
              <th key={title}>{title}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {RANGES.map(({ path, title, unit }) => (
            <Row
              key={path}
              {...{ profile, path }}
              title={
                <th scope="row">
                  {title} <span class="unit">{unit}</span>
                </th>
              }
            >
              {(['value', 'low', 'high'] as const).map((end) => (
                <td key={end} title={`${title}, ${unit}: ${END_WORDS[end]}`}>
                  <NumberField
                    label={end === 'value' ? title : `${title} ${end}`}
                    value={rangeAt(profile, path)[end]}
                    onCommit={(typed) => onEdit((latest) => withRangeEnd(latest, path, end, typed))}
                  />
                </td>
              ))}
            </Row>
          ))}
          {(Object.keys(CAPABILITY_TITLES) as Capability[]).map((name) => (
            <Row
              key={name}
              profile={profile}
              path={`capabilities.${name}`}
              title={
                <th scope="row" title={capabilitiesSchema.shape[name].description}>
                  {CAPABILITY_TITLES[name]}
                </th>
              }
            >
              <td colSpan={3} title={capabilitiesSchema.shape[name].description}>
                <CapabilityEditor {...{ profile, name }} set={setter(`capabilities.${name}`)} />
              </td>
            </Row>
          ))}
        </tbody>
      </table>
    </>
  )
}
