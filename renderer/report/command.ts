import type { Image } from '../../core/base/image.ts'
import { leadProfile } from '../../core/cost/profiles.ts'
import type { ReportRequest } from '../../core/features/api/messages.ts'
import { checkScene } from '../../core/features/doctor/doctor.ts'
import { subjectOf } from '../../core/features/report/tables.ts'
import { checkOf } from '../../core/run/check.ts'
import type { Project } from '../../core/run/frame-planner.ts'
import type { Run } from '../../core/run/run.ts'
import { reportPage } from './page.tsx'
import { picturesFrom } from './pictures.ts'

/** The page for `compare --out`. */
export function commandReport(
  project: Project,
  run: Run,
  images: Map<string, Image>,
  { limits }: ReportRequest,
): Promise<string> {
  return reportPage({
    run: { ...run, check: checkOf(run, limits) },
    name: subjectOf(project),
    pictures: picturesFrom(run.results.map(({ id }) => [id, images.get(id)!])),
    diagnoses: checkScene(project, leadProfile(run.preset)),
  })
}
