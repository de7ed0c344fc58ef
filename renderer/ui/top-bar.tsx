import type { VNode } from 'preact'
import type { Project } from '../../core/run/stage.ts'
import type { BuiltInName } from '../../core/preset/built-in.ts'
import { openBuiltIn, openDialog } from '../client.ts'
import { NumberField, Segments, type Option } from './controls/fields.tsx'
import { PhonePicker } from './controls/phone-picker.tsx'
import { IconButton } from './icon.tsx'
import { budget, changeBudget, changeParams, open, opening, phone } from './state/session.ts'

const SCENES: Option<BuiltInName>[] = [
  { value: 'sprites', label: 'Sprites' },
  { value: 'garden', label: 'Garden' },
]

function openScene(name: BuiltInName): void {
  // A built-in scene is a preset in form only: it should not undo the artist's choices.
  void open(openBuiltIn(name).then((project) => ({ ...project, openedPreset: false })))
}

function OwnScreen({ project }: { project: Project }): VNode {
  const [long, short] = phone.value.screen
  const [width, height] = project.preset.params.screen
  // A portrait game stays portrait.
  const screen = height > width ? [short, long] : [long, short]
  const size = screen.join('×')
  return screen[0] === width && screen[1] === height ? (
    <span class="quiet">At its own {size}</span>
  ) : (
    <button
      type="button"
      class="button quiet"
      title={`Figures are for ${width}×${height}. Use the screen size of a typical phone with this GPU instead.`}
      onClick={() => changeParams({ screen })}
    >
      Use its {size}
    </button>
  )
}

export function TopBar({ project }: { project: Project | null }): VNode {
  const scene = project?.preset.scene
  const name = project?.art?.name ?? SCENES.find(({ value }) => value === scene)?.label
  const frames = project?.art?.frames.length
  return (
    <header class="top-bar">
      <h1 class="brand">Shadowbench</h1>
      <div class="joined">
        <button
          type="button"
          class="button"
          title="An atlas, images or a preset"
          onClick={() => void open(openDialog())}
        >
          Open
        </button>
        <IconButton
          class="button"
          icon="open"
          label="Choose a folder"
          onClick={() => void open(openDialog('folder'))}
        />
      </div>
      <Segments label="Built-in scene" options={SCENES} value={scene} onChange={(next) => openScene(next!)} />
      <p class="scene">
        <span data-testid="scene-name" title={name}>
          {name}
        </span>
        <span class="quiet">
          {opening.value ? 'Opening…' : frames && `${frames} ${frames === 1 ? 'frame' : 'frames'}`}
        </span>
      </p>
      <PhonePicker />
      {project && <OwnScreen project={project} />}
      <NumberField label="Frame rate" unit="fps" value={budget.value.fps} onCommit={(fps) => changeBudget({ fps })} />
      <label class="quiet" for="budget">
        Shadows get
      </label>
      <NumberField
        id="budget"
        label="Shadows get"
        unit="ms"
        value={budget.value.ms}
        onCommit={(ms) => changeBudget({ ms })}
      />
    </header>
  )
}
