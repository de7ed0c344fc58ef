/** What leaves the window: exports, bakes and the preset. */
import { bake } from '../../../core/bake/bake.ts'
import { bakeSprites } from '../../../core/bake/sprites.ts'
import { exportFiles, type ExportTarget } from '../../../core/export/export.ts'
import { stemOf } from '../../../core/formats/names.ts'
import type { OutputFile } from '../../../core/output-file.ts'
import type { ReportFormat } from '../../../core/report/record.ts'
import type { Project } from '../../../core/run/stage.ts'
import { knowsPaths, saveFiles } from '../../client.ts'
import type { BorrowGpu } from '../../measure/attempts.ts'
import { writeReport } from '../history/write-report.ts'
import { exportJson } from '../library/state.ts'
import { underTier } from './focus.ts'
import { notice } from './notice.ts'
import { error, project, report, withChoices } from './session.ts'

interface Made {
  files: OutputFile[]
  remark?: string
}

function folderName({ preset, art, model }: Project): string {
  const name = preset.scene === 'garden' ? undefined : (art ?? model)?.name
  return stemOf(name ?? '').replaceAll(/[^\p{L}\p{N}_-]+/gu, '-') || preset.scene
}

async function telling(write: () => Promise<string | null>, remark: string): Promise<void> {
  error.value = notice.value = null
  const place = await write().catch(report)
  if (place) notice.value = { text: `Saved ${place}. ${remark}` }
}

async function save(suffix: string, make: (chosen: Project) => Made): Promise<void> {
  const open = project.peek()!
  notice.value = { text: 'Preparing the files…' }
  // A bake holds the page up, so the notice is painted first.
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))
  try {
    const { files, remark = '' } = make({ ...open, preset: withChoices(open.preset) })
    await telling(() => saveFiles(files, `${folderName(open)}-${suffix}`), remark)
  } catch (cause) {
    notice.value = null
    report(cause)
  }
}

export function saveExport(target: ExportTarget, technique: string): Promise<void> {
  return save(`${technique}-${target}`, (chosen) => ({
    files: [
      ...exportFiles(underTier(chosen), target, technique),
      // A painted shadow has no shader: the atlas is all there is to ship.
      ...(technique === 'pre-baked' ? bakeSprites(chosen, { preBaked: true, paddedFor: null }) : []),
    ],
    remark:
      technique === 'pre-baked'
        ? 'The atlas is baked already, and its README says how to import it.'
        : 'Its README has the steps.',
  }))
}

export function saveBake(): Promise<void> {
  return save('baked', (chosen) => {
    const { files, findings } = bake(chosen)
    const warnings = findings.filter(({ severity }) => severity === 'warning')
    return { files, remark: warnings.map(({ message }) => message).join(' ') }
  })
}

export function saveRepadded(technique: string): Promise<void> {
  return save('re-padded', (chosen) => ({ files: bakeSprites(chosen, { preBaked: false, paddedFor: technique }) }))
}

export function saveReport(format: ReportFormat, borrowGpu: BorrowGpu): Promise<void> {
  return telling(() => writeReport(format, borrowGpu), '')
}

export function savePreset(): Promise<void> {
  const preset = withChoices(project.peek()!.preset)
  const namesFiles = preset.inputs.length > 0 || preset.backdrop
  return telling(() => exportJson(preset), namesFiles && !knowsPaths ? 'Keep it beside your files.' : '')
}
