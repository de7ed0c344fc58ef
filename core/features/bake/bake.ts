import type { Finding } from '../../base/finding.ts'
import type { OutputFile } from '../../base/output-file.ts'
import { stageOf, type Project } from '../../run/frame-planner.ts'
import { bakeGarden } from './garden.ts'
import { bakeSprites } from './sprites.ts'

/** The usual files for sprites or the garden, and what to know before shipping them. */
export function bake(project: Project): { files: OutputFile[]; findings: Finding[] } {
  const isGarden = project.preset.scene === 'garden'
  const found = [...project.findings, ...stageOf(project).review([isGarden ? 'baked' : 'pre-baked'])]
  return isGarden
    ? { files: bakeGarden(project), findings: found }
    : { files: bakeSprites(project), findings: found.filter(({ severity }) => severity !== 'info') }
}
