/**
 * `npm run validate [-- SEED]`: both halves of docs/internals/validation.md. On a real GPU it rewrites that page's
 * plot.
 */
import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { bundle, COMMAND, ROOT } from './bundle.ts'
import { useBrowser } from './runtimes.ts'
import { gpuReport, validateGpu } from './validation/gpu.ts'
import { validationPlot } from './validation/plot.ts'
import { validatePublished } from './validation/published.ts'
import { validationScenes } from './validation/scenes.ts'

/** The model was developed on seed 1. */
const seed = Number(process.argv.at(2) ?? 2)

const published = validatePublished()
await useBrowser()
await bundle()
const gpu = validateGpu(COMMAND, validationScenes(seed, process.env.SHADOWBENCH_CORPUS))
if (gpu) {
  console.log(`\n${gpu.profile.name}, calibrated in ${gpu.calibrationSeconds.toFixed(1)} s\n${gpuReport(gpu.rows)}`)
  await writeFile(join(ROOT, 'docs', 'pictures', 'validation.svg'), validationPlot(gpu, published))
} else {
  console.log('\nThis machine draws in software, so the half that needs a GPU was left out.')
}
