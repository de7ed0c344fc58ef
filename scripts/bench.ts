/**
 * `npm run bench [-- --json]` runs beside the peers, and saves every picture under out/peers.
 * `-- compare [ARGUMENTS]` times that command, by default on the built-in scenes.
 * `-- wide [PATTERN…]` times every command and the window, on usual and tenfold inputs.
 * `-- tune [ARGUMENTS]` times tuning, and holds it against an exhaustive search.
 * `-- window [INPUT…]` times the window's first picture, and its answer to a slider.
 * `-- estimate [ARGUMENTS]` times a run's estimates, and its verdict, charts and reports as it grows.
 * `-- report [ARGUMENTS]` times an HTML report, and gives its size.
 */
import { join } from 'node:path'
import { benchCompare } from './benches/compare.ts'
import { benchEstimate } from './benches/estimate.ts'
import { benchReport } from './benches/report.ts'
import { benchTune } from './benches/tune.ts'
import { benchWide } from './benches/wide.ts'
import { benchWindow } from './benches/window.ts'
import { bundle, COMMAND, ROOT } from './bundle.ts'
import { bundlePeers } from './peers/bundle.ts'
import { benchPeers, peerReportText } from './peers/run.ts'
import { useBrowser } from './runtimes.ts'

const CORPUS_ATLASES = [
  'kenney-foliage/foliagePack_default.xml',
  'kenney-toon-character/character_femaleAdventurer_sheet.xml',
  'pax-britannica-new/packhigh.atlas',
]

const [what, ...args] = process.argv.slice(2)
await useBrowser()
process.chdir(process.env.INIT_CWD ?? '.')
if (what === 'wide' || what === 'compare') {
  await bundle()
  if (what === 'wide') await benchWide(COMMAND, args)
  else await benchCompare(COMMAND, args.length > 0 ? [args] : [['sprites'], ['garden'], ['lights']])
} else if (what === 'window') {
  await bundle()
  await benchWindow(COMMAND, args)
} else if (what === 'report') {
  await bundle()
  await benchReport(COMMAND, args.length > 0 ? [args] : [['sprites'], ['garden']])
} else if (what === 'estimate') {
  await bundle()
  benchEstimate(COMMAND, args.length > 0 ? args : ['lights'])
} else if (what === 'tune') {
  await bundle()
  const usual = [['sprites'], ['sprites', '--needs', 'light-moves'], ['garden'], ['garden', '--budget-ms', '12']]
  benchTune(COMMAND, args.length > 0 ? [args] : usual)
} else {
  const corpus = process.env.SHADOWBENCH_CORPUS
  const [page, pictures] = ['peers-page', 'peers'].map((name) => join(ROOT, 'out', name))
  await bundlePeers(page)
  const report = await benchPeers(
    page,
    corpus ? CORPUS_ATLASES.map((path) => join(corpus, 'atlases', path)) : ['sprites'],
    pictures,
  )
  console.log(what === '--json' ? JSON.stringify(report, null, 2) : peerReportText(report))
}
