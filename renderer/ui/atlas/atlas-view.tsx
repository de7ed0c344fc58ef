/** The sprite doctor: which frames lack room for the shadow, by how much, and the remedy. */
import type { VNode } from 'preact'
import { useMemo, useState } from 'preact/hooks'
import { SIDES } from '../../../core/base/box.ts'
import { messageOf } from '../../../core/base/errors.ts'
import type { Size } from '../../../core/base/image.ts'
import { sum } from '../../../core/base/lists.ts'
import { sizeText } from '../../../core/base/names.ts'
import { formatBytes, formatCount } from '../../../core/base/units.ts'
import { paddingReport, reportedAtlas, type FrameReport } from '../../../core/features/doctor/sprite-padding.ts'
import { sourcesOf } from '../../../core/features/doctor/sprites.ts'
import { storageBytes } from '../../../core/frame/memory.ts'
import { sceneKinds, techniqueOf } from '../../../core/preset/scene-kinds.ts'
import { spriteTechniques } from '../../../core/preset/techniques.ts'
import { spriteSceneOf, type Project } from '../../../core/run/frame-planner.ts'
import type { SpriteScene } from '../../../core/scene/sprite-scene.ts'
import { BASELINE } from '../../../core/techniques/shared/technique.ts'
import { saveRepadded } from '../state/saving.ts'
import { changeParams, seconds } from '../state/session.ts'
import { Button } from '../widgets/dialog.tsx'
import { Segments, Select } from '../widgets/fields.tsx'
import { wordsFor } from '../widgets/words.ts'
import { AtlasPage } from './atlas-page.tsx'

/** The techniques whose clipping and bleeding can be fixed by padding the atlas. */
const PADDED = spriteTechniques
  .filter(({ id, atlas = 'padded' }) => id !== BASELINE && atlas === 'padded')
  .map(({ id }) => id)
const MAX_ROWS = 200
const STATES = [
  { value: true, label: 'As packed', help: 'Your atlas, as the engine would get it' },
  { value: false, label: 'Re-padded', help: 'With the room that the shadow needs' },
]

function PaddingTable({ report: { margin, gap, bleeds } }: { report: FrameReport }): VNode {
  return (
    <div class="rooms">
      <table>
        <thead>
          <tr>
            <th>Has / needs</th>
            <th title="Texels between the art and the frame's edge, where the shadow is drawn">Inside</th>
            <th title="Clear texels around the frame, counted no farther than is needed">Around</th>
          </tr>
        </thead>
        <tbody>
          {SIDES.map((side) => (
            <tr key={side}>
              <th>{wordsFor(side)}</th>
              {[margin[side], gap[side]].map(({ has, needs }, column) => (
                <td key={column} class={has < needs ? ['clipped', 'bleeds'][column] : undefined}>
                  {has} / {needs}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {bleeds.length > 0 && <p class="note">It picks up {sourcesOf(bleeds)}.</p>}
    </div>
  )
}

function Faults({ report: { clipped, bleeds, shortfall } }: { report: FrameReport }): VNode {
  const mark = (fault: string, label: string): VNode => (
    <span class="swatch" role="img" aria-label={label} style={{ '--technique': `var(--${fault})` }} />
  )
  return (
    <span class="key">
      {clipped.length > 0 && mark('clipped', 'Cut off')}
      {bleeds.length > 0 && mark('bleeds', 'Bled into')}
      {shortfall > 0 ? `${shortfall} short` : 'fine'}
    </span>
  )
}

function memoryWords(sizes: Size[], { view: { texture } }: SpriteScene): string {
  const bytes = sizes.map(({ width, height }) => storageBytes({ ...texture, width, height, hasAlpha: true }))
  return formatBytes(sum(bytes))
}

export function AtlasView({ project }: { project: Project }): VNode {
  const [pick, setPick] = useState<string>()
  const [asPacked, setAsPacked] = useState(true)
  const [name, setName] = useState<string | null>(null)
  const [pageChoice, setPage] = useState<number>()
  const compared = PADDED.filter((id) => project.preset.techniques.includes(id))
  const usual = sceneKinds.sprites.usualTechnique
  const technique = pick ?? (compared.includes(usual) ? undefined : compared.at(0)) ?? usual
  const checked = useMemo(() => {
    const scene = { ...spriteSceneOf(project, seconds.peek()), atlasAsIs: asPacked }
    try {
      return { scene, atlas: reportedAtlas(scene, technique), reports: paddingReport(scene, technique) }
    } catch (cause) {
      return { scene, atlas: scene.atlas, reports: [], failure: messageOf(cause) }
    }
  }, [project, technique, asPacked])
  const { scene, atlas, reports, failure } = checked
  const failing = reports.filter(({ shortfall }) => shortfall > 0).length
  const chosen = reports.find((report) => report.name === name)
  const page = Math.min(atlas.pages.length - 1, chosen?.page ?? pageChoice ?? reports.at(0)?.page ?? 0)
  const { image } = atlas.pages[page]
  const ownSizes = scene.atlas.pages.map((each) => each.image)
  const sizes = atlas.pages.map((each) => each.image)
  const repad = (): void => {
    changeParams({ 'atlas.asIs': false })
    setAsPacked(false)
  }
  const choosePage = (next: number): void => {
    setPage(next)
    setName(null)
  }
  return (
    <div class="atlas" role="region" aria-label="Sprite doctor">
      <div class="sheet">
        <AtlasPage {...{ image, chosen }} reports={reports.filter((each) => each.page === page)} onChoose={setName} />
        <div class="sheet-tools">
          <Segments label="Atlas shown" options={STATES} value={asPacked} onChange={setAsPacked} />
          {atlas.pages.length > 1 && (
            <Select
              label="Page"
              options={atlas.pages.map((each, value) => ({ value, label: each.name }))}
              value={page}
              onChange={choosePage}
            />
          )}
          {chosen && (
            <Button title="Zoom out" onClick={() => setName(null)}>
              Whole page
            </Button>
          )}
        </div>
      </div>
      <div class="report">
        <p class="headline" role="status">
          {failure ??
            (failing > 0
              ? `${formatCount(failing)} of ${formatCount(reports.length)} frames ${failing === 1 ? 'lacks' : 'lack'} room`
              : 'Every frame has room')}
        </p>
        <p class="note">
          {sizeText(image)}
          {atlas.pages.length > 1 && ` and ${atlas.pages.length - 1} more`}, an estimated {memoryWords(sizes, scene)}
          {atlas !== scene.atlas && `; it was ${memoryWords(ownSizes, scene)}`}.
        </p>
        <div class="size">
          <Select
            label="Room for"
            options={PADDED.map((id) => ({ value: id, label: techniqueOf('sprites', id).title }))}
            value={technique}
            onChange={setPick}
          />
          {(asPacked ? failing > 0 : !failure) && (
            <button
              type="button"
              class="button primary"
              title={asPacked ? 'Give every frame the room that it needs' : 'Write it in the format that it came in'}
              onClick={asPacked ? repad : () => void saveRepadded(technique)}
            >
              {asPacked ? 'Re-pad' : 'Save atlas'}
            </button>
          )}
        </div>
        <ul class="scroll" aria-label="Frames, worst first">
          {reports
            .filter((report, index) => index < MAX_ROWS || report === chosen)
            .map((report) => (
              <li key={report.name}>
                <div class="row" aria-current={report === chosen}>
                  <button
                    type="button"
                    title={report.name}
                    aria-expanded={report === chosen}
                    onClick={() => setName(report === chosen ? null : report.name)}
                  >
                    <span class="name">{report.name}</span>
                    <Faults report={report} />
                  </button>
                </div>
                {report === chosen && <PaddingTable report={report} />}
              </li>
            ))}
          {reports.length > MAX_ROWS && <li class="note">For the others, click a frame on the page.</li>}
        </ul>
      </div>
    </div>
  )
}
