import type { VNode } from 'preact'
import type { BuiltInName } from '../../core/preset/built-in.ts'
import type { Project } from '../../core/run/stage.ts'
import { formatCount } from '../../core/run/units.ts'
import type { SceneName } from '../../core/scene/kinds.ts'
import { triangleCount } from '../../core/scene/model.ts'
import { openBuiltIn, openDialog } from '../client.ts'
import { NumberField, Segments, type Option } from './controls/fields.tsx'
import { PhonePicker } from './controls/phone-picker.tsx'
import { IconButton } from './icon.tsx'
import { phoneDialog } from './phones/open-dialog.ts'
import { open } from './state/opening.ts'
import { budget, changeBudget, changeParams, phone } from './state/session.ts'

const SCENES: (Option<BuiltInName> & { scene: SceneName })[] = [
  { value: 'sprites', label: 'Sprites', scene: 'sprites' },
  { value: 'garden', label: 'Garden', scene: 'garden' },
  { value: 'lights', label: 'Lights', scene: 'model' },
]

function openScene(name: BuiltInName): void {
  // A built-in scene is a preset in form only: it should not undo the artist's choices.
  void open(async (options) => ({ ...(await openBuiltIn(name, options)), openedPreset: false }))
}

function sizeWords({ art, model }: Project): string | undefined {
  if (model) return `${formatCount(triangleCount(model))} triangles`
  return art ? `${art.frames.length} ${art.frames.length === 1 ? 'frame' : 'frames'}` : undefined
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
  const builtIn = project?.model ? undefined : SCENES.find(({ scene }) => scene === project?.preset.scene)
  const name = (project?.art ?? project?.model)?.name ?? builtIn?.label
  return (
    <header class="top-bar">
      <h1 class="brand">Shadowbench</h1>
      <div class="joined">
        <button
          type="button"
          class="button"
          title="A model, an atlas, images, engine settings or a preset"
          onClick={() => void open((options) => openDialog('files', options))}
        >
          Open
        </button>
        <IconButton
          class="button"
          icon="open"
          label="Choose a folder"
          onClick={() => void open((options) => openDialog('folder', options))}
        />
      </div>
      <Segments label="Built-in scene" options={SCENES} value={builtIn?.value} onChange={(next) => openScene(next!)} />
      <p class="scene">
        <span data-testid="scene-name" title={name}>
          {name}
        </span>
        <span class="quiet">{project && sizeWords(project)}</span>
      </p>
      <PhonePicker />
      <IconButton
        class="button"
        icon="sliders"
        label="Profile and calibration"
        onClick={() => (phoneDialog.value = 'profile')}
      />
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
