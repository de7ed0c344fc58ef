import type { VNode } from 'preact'
import { formatCount } from '../../core/base/units.ts'
import type { BuiltInName } from '../../core/preset/built-in.ts'
import { tierParams } from '../../core/run/cases.ts'
import type { Project } from '../../core/run/frame-planner.ts'
import { triangleCount } from '../../core/scene/model.ts'
import type { SceneName } from '../../core/scenes/scene.ts'
import { openDialog } from '../client.ts'
import type { BorrowGpu } from '../measure/attempts.ts'
import { PhonePicker } from './controls/phone-picker.tsx'
import { ScenePicker } from './controls/scene-picker.tsx'
import { ExportMenu } from './export-menu.tsx'
import { Pin } from './history/pin.tsx'
import { Library } from './library/library.tsx'
import { open, openScene } from './state/opening.ts'
import { phoneDialog } from './state/phone-dialog.ts'
import { budget, changeBudget, changeParams, phone } from './state/session.ts'
import { NumberField, Segments, type Option } from './widgets/fields.tsx'
import { IconButton } from './widgets/icon.tsx'

const SCENES: (Option<BuiltInName> & { scene: SceneName })[] = [
  { value: 'sprites', label: 'Sprites', scene: 'sprites', help: 'The built-in 2D scene, for drop shadows' },
  {
    value: 'garden',
    label: 'Garden',
    scene: 'garden',
    help: 'The built-in field of plants, for baked against real-time shadows',
  },
  {
    value: 'lights',
    label: 'Lights',
    scene: 'model',
    help: 'The built-in village, for lights, cascades and quality tiers',
  },
]

function sizeWords({ art, model }: Project): string | undefined {
  if (model) return `${formatCount(triangleCount(model))} triangles`
  return art ? `${art.frames.length} ${art.frames.length === 1 ? 'frame' : 'frames'}` : undefined
}

function OwnScreen({ project }: { project: Project }): VNode {
  const [long, short] = phone.value.screen
  const [width, height] = tierParams(project.preset).screen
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

export function TopBar({ project, borrowGpu }: { project: Project | null; borrowGpu: BorrowGpu }): VNode {
  const builtIn =
    project?.model || project?.level ? undefined : SCENES.find(({ scene }) => scene === project?.preset.scene)
  const name = (project?.model ?? project?.art)?.name ?? builtIn?.label
  return (
    <header class="top-bar">
      <h1 class="brand">Shadowbench</h1>
      <div class="joined">
        <button
          type="button"
          class="button"
          title="A Godot or Unity scene, a model, an atlas, images, engine settings or a preset"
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
      <Library />
      <Segments label="Built-in scene" options={SCENES} value={builtIn?.value} onChange={(next) => openScene(next!)} />
      <p class="scene">
        {project?.level ? (
          <ScenePicker project={project} />
        ) : (
          <span data-testid="scene-name" title={name}>
            {name}
          </span>
        )}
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
      <NumberField
        label="Frame rate"
        title="The frame rate that the game must hold on the phone"
        unit="fps"
        value={budget.value.fps}
        onCommit={(fps) => changeBudget({ fps })}
      />
      <label class="quiet" for="budget">
        Shadows get
      </label>
      <NumberField
        id="budget"
        label="Shadows get"
        title="The time that shadows may add to a frame on the phone"
        unit="ms"
        value={budget.value.ms}
        onCommit={(ms) => changeBudget({ ms })}
      />
      <Pin borrowGpu={borrowGpu} />
      {project && <ExportMenu preset={project.preset} borrowGpu={borrowGpu} />}
    </header>
  )
}
