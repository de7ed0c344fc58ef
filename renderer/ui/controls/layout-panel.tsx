/** The Layout tab: the backdrop, a palette of the atlas's frames, and the sprites that the artist has placed. */
import type { VNode } from 'preact'
import { useMemo, useState } from 'preact/hooks'
import { baseName } from '../../../core/base/names.ts'
import type { ParamInfo } from '../../../core/params/describe.ts'
import type { Project } from '../../../core/run/frame-planner.ts'
import { uprightImage, type Atlas, type Frame } from '../../../core/scene/atlas.ts'
import { chooseAddition, removeAddition } from '../state/additions.ts'
import {
  addSprite,
  changeSprite,
  chooseSprite,
  chosenSprite,
  placed,
  positionOf,
  removeSprite,
  type LayoutEntry,
} from '../state/sprite-layout.ts'
import { camera, choices, pictureSize, view } from '../state/view-state.ts'
import { FileRow } from '../widgets/file-row.tsx'
import { Icon, IconButton } from '../widgets/icon.tsx'
import { Section } from '../widgets/section.tsx'
import { Texels } from '../widgets/texels.tsx'
import { Control, frameOptions } from './param-control.tsx'

const MAX_THUMBNAILS = 60
const MAX_ROWS = 300

const THUMBNAIL_SIDE = 256

function Thumbnail({ art, frame }: { art: Atlas; frame: Frame }): VNode {
  return <Texels image={useMemo(() => uprightImage(art, frame), [art, frame])} maxSide={THUMBNAIL_SIDE} />
}

function addInView({ name }: Frame): void {
  if (view.peek() === 'atlas') choices.view.value = 'picture'
  const [{ centre }, { width, height }] = [camera.peek(), pictureSize.peek()]
  addSprite(name, [centre[0] * width, centre[1] * height])
  document.querySelector<HTMLElement>('.surface')!.focus()
}

function Palette({ art }: { art: Atlas }): VNode {
  const [query, setQuery] = useState('')
  const found = art.frames.filter(({ name }) => name.toLowerCase().includes(query.trim().toLowerCase()))
  return (
    <>
      {(art.frames.length > MAX_THUMBNAILS || query) && (
        <span class="field search">
          <Icon name="search" />
          <input
            type="search"
            title="Any part of a name"
            aria-label="Search the frames"
            placeholder={`Search ${art.frames.length} frames`}
            onInput={({ currentTarget }) => setQuery(currentTarget.value)}
          />
        </span>
      )}
      <div class="palette">
        {found.slice(0, MAX_THUMBNAILS).map((frame) => (
          <button
            key={frame.name}
            type="button"
            title={frame.name}
            aria-label={`Add ${frame.name}`}
            onClick={() => addInView(frame)}
          >
            <Thumbnail {...{ art, frame }} />
          </button>
        ))}
      </div>
    </>
  )
}

function SpriteControls({ table, art }: { table: ParamInfo; art: Atlas }): VNode | null {
  const sprite = chosenSprite.value
  if (!sprite) return null
  const id = sprite.id!
  const shown: LayoutEntry = { ...placed.value[id], position: positionOf(sprite) }
  const { width, height } = pictureSize.value
  return (
    <div role="group" aria-label={`Sprite ${id}`}>
      {table.fields!.map((field) => {
        const key = field.path as keyof LayoutEntry
        const slider: ParamInfo['slider'] = key === 'position' ? [0, Math.max(width, height)] : field.slider
        return (
          <Control
            key={key}
            info={{ ...field, slider, path: `layout.${id}.${key}` }}
            value={shown[key]}
            changed={key !== 'frame' && key !== 'position' && String(shown[key]) !== String(field.default)}
            options={key === 'frame' ? frameOptions(art)(field) : undefined}
            onChange={(value) => changeSprite(id, { [key]: value })}
          />
        )
      })}
    </div>
  )
}

export function LayoutPanel({ table, project: { preset, art } }: { table: ParamInfo; project: Project }): VNode {
  const chosen = chosenSprite.value?.id
  const ids = Object.keys(placed.value)
  return (
    <>
      <div class="section block">
        <FileRow
          name={preset.backdrop && baseName(preset.backdrop.path)}
          offer="Use my screenshot…"
          onChoose={() => chooseAddition('backdrop')}
          onRemove={() => removeAddition('backdrop')}
        />
        <p class="note">
          {ids.length === 0
            ? 'Click a frame to place it. Placed sprites replace the scatter.'
            : 'Drag a sprite on the picture, or use the arrows. S scales, R turns, F flips and C switches its shadow.'}
        </p>
        <Palette art={art!} />
      </div>
      {ids.length > 0 && (
        <Section title={`Placed (${ids.length})`}>
          <ul class="lights placed" aria-label="Placed sprites">
            {ids
              .filter((id, index) => index < MAX_ROWS || id === chosen)
              .map((id) => (
                <li key={id} class="row" aria-current={id === chosen}>
                  <button type="button" title="Show this sprite's settings" onClick={() => chooseSprite(id)}>
                    <span class="name">{id}</span>
                    {!placed.value[id].casts && <span class="note">no shadow</span>}
                  </button>
                  <IconButton icon="close" label={`Remove ${id}`} onClick={() => removeSprite(id)} />
                </li>
              ))}
          </ul>
          <SpriteControls table={table} art={art!} />
        </Section>
      )}
    </>
  )
}
