import { threeDigits } from '../../core/base/units.ts'
import { paddingReport, type FrameReport } from '../../core/features/doctor/sprite-padding.ts'
import { shortSides, sourcesOf } from '../../core/features/doctor/sprites.ts'
import { spriteSceneOf, type Project } from '../../core/run/frame-planner.ts'
import { paragraph, table } from './terminal.ts'

const MAX_ROWS = 12

export interface Padding {
  technique: string
  /** Screen pixels for each texel, for most sprites. */
  scale: number
  frames: FrameReport[]
}

/** A padding report for each technique, or undefined for a 3D scene. */
export function paddingOf(project: Project): Padding[] | undefined {
  if (project.preset.scene !== 'sprites') return undefined
  const scene = spriteSceneOf(project)
  return project.preset.techniques.map((technique) => ({
    technique,
    scale: scene.scale,
    frames: paddingReport(scene, technique),
  }))
}

export function paddingTable({ technique, scale, frames }: Padding): string {
  const failing = frames.filter(({ shortfall }) => shortfall > 0)
  const drawn = `under ${technique}, drawn at ${threeDigits(scale)} px a texel`
  if (failing.length === 0) return paragraph(`No frame of ${frames.length} lacks padding ${drawn}.`)
  const rows = failing
    .slice(0, MAX_ROWS)
    .map(({ name, margin, gap, bleeds }) => [name, shortSides(margin), shortSides(gap), sourcesOf(bleeds)])
  return [
    paragraph(
      `Padding is short in ${failing.length} of ${frames.length} frames ${drawn}. Texels there, of those needed:`,
    ),
    table(['Frame', 'Margin inside the frame', 'Gap around it', 'Picks up'], rows),
    ...(failing.length > MAX_ROWS ? [`and ${failing.length - MAX_ROWS} more, which --json lists`] : []),
  ].join('\n')
}
