/** The centre of the window: the live picture and its tools. */
import type { VNode } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { AtlasView } from '../atlas/atlas-view.tsx'
import { project } from '../state/session.ts'
import {
  againstReference,
  area,
  camera,
  chooseView,
  isModel,
  layout,
  orbits,
  playChoice,
  tool,
  view,
  views,
  zoomTo,
  zoomToFit,
  type PaneLayout,
  type View,
} from '../state/view-state.ts'
import { Segments, type Option } from '../widgets/fields.tsx'
import { IconButton } from '../widgets/icon.tsx'
import { wordsFor } from '../widgets/words.ts'
import { gestures, stepZoom } from './gestures.ts'
import { Gizmos } from './gizmos.tsx'
import type { LivePicture } from './live-picture.ts'
import { Overlay } from './overlay.tsx'
import { Handles } from './sprite-handles.tsx'
import { StatusBar } from './status-bar.tsx'

const VIEW_HELP: Record<View, string> = {
  picture: 'The frame that is counted and timed',
  overdraw: 'How many layers are drawn on each pixel',
  difference: 'Where each technique is darker or lighter than the chosen one',
  cascades: "The sun's cascades, tinted from near to far",
  atlas: 'The frames that lack room for their shadow',
  mask: 'The alpha channels that hold the baked shadows',
}

const LAYOUTS: Option<PaneLayout>[] = [
  { value: 'grid', label: 'Side by side', icon: 'grid' },
  { value: 'wipe', label: 'Wipe', icon: 'wipe' },
  { value: 'single', label: 'One at a time', icon: 'single' },
]

const TOOLS: Option<typeof tool.value>[] = [
  { value: 'camera', label: 'Drag orbits the camera', icon: 'orbit' },
  { value: 'picture', label: 'Drag moves the picture', icon: 'move' },
]

function PictureTools({ playing }: { playing: boolean }): VNode {
  return (
    <>
      {view.value !== 'mask' && (
        <Segments label="Layout" options={LAYOUTS} value={layout.value} onChange={(next) => (layout.value = next)} />
      )}
      {isModel.value && (
        <Segments label="Tool" options={TOOLS} value={tool.value} onChange={(next) => (tool.value = next)} />
      )}
      <div class="zoom" role="group" aria-label="Zoom">
        <IconButton icon="minus" label="Zoom out" onClick={() => stepZoom(-1)} />
        <button type="button" class="icon-button percent" title="Zoom to 100%" onClick={() => zoomTo(1)}>
          {Math.round(camera.value.zoom * 100)}%
        </button>
        <IconButton icon="plus" label="Zoom in" onClick={() => stepZoom(1)} />
        <button type="button" class="icon-button" title="Show the whole frame" onClick={zoomToFit}>
          Fit
        </button>
      </div>
      {view.value !== 'mask' && !isModel.value && !againstReference.value && (
        <IconButton
          icon={playing ? 'pause' : 'play'}
          label={playing ? 'Pause' : 'Play'}
          onClick={() => (playChoice.value = !playing)}
        />
      )}
    </>
  )
}

export function Viewer({ live }: { live: LivePicture }): VNode {
  const surface = useRef<HTMLDivElement>(null)
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      const { width, height } = contentRect
      const dots = { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) }
      area.value = { width, height, dots }
    })
    surface.current!.append(live.canvas)
    // This box also changes when the window moves to a display of another density.
    observer.observe(surface.current!, { box: 'device-pixel-content-box' })
    return () => observer.disconnect()
  }, [live])
  const playing = live.playing.value
  return (
    <section class="viewer" aria-label="Live picture">
      <div class="toolbar">
        <Segments
          label="View"
          options={views.value.map((value) => ({ value, label: wordsFor(value), help: VIEW_HELP[value] }))}
          value={view.value}
          onChange={chooseView}
        />
        {view.value !== 'atlas' && <PictureTools playing={playing} />}
      </div>
      <div class="stage">
        <div
          ref={surface}
          class="surface"
          data-testid="picture"
          role="application"
          tabIndex={0}
          aria-label={`The techniques' pictures. Arrow keys ${orbits.value ? 'orbit' : 'pan'}; plus and minus zoom.`}
          {...gestures}
        />
        <Overlay live={live} />
        <Gizmos />
        <Handles />
        {view.value === 'atlas' && <AtlasView project={project.value!} />}
        {live.lost.value && (
          <p class="stage-notice" role="status">
            The graphics driver was reset. The picture comes back when it does.
          </p>
        )}
      </div>
      <StatusBar playing={playing} />
    </section>
  )
}
