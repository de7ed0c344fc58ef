/**
 * `npm run bench [-- --json]` runs beside the peers, and saves every picture under out/peers.
 * `-- compare [ARGUMENTS]` times that command, by default on the built-in scenes.
 * `-- wide [PATTERN…]` times every command and the window, on usual and tenfold inputs.
 * `-- levels [reading|godot]` times the reading of large levels, and a cold count beside Godot.
 * `-- tune [ARGUMENTS]` times tuning, and holds it against an exhaustive search.
 * `-- window [INPUT…]` times the window's first picture, and its answer to a slider.
 * `-- estimate [ARGUMENTS]` times a run's estimates, and its verdict, charts and reports as it grows.
 * `-- report [ARGUMENTS]` times an HTML report, and gives its size.
 */
import { join } from 'node:path'
import { benchCompare } from './benches/compare.ts'
import { benchEstimate } from './benches/estimate.ts'
import { benchLevels } from './benches/levels.ts'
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
const given = (...usual: string[][]): string[][] => (args.length > 0 ? [args] : usual)

const OF_THE_COMMAND: Partial<Record<string, () => unknown>> = {
  wide: () => benchWide(COMMAND, args),
  levels: () => benchLevels(COMMAND, args),
  compare: () => benchCompare(COMMAND, given(['sprites'], ['garden'], ['lights'])),
  window: () => benchWindow(COMMAND, args),
  report: () => benchReport(COMMAND, given(['sprites'], ['garden'])),
  estimate: () => benchEstimate(COMMAND, given(['lights'])[0]),
  tune: () =>
    benchTune(
      COMMAND,
      given(['sprites'], ['sprites', '--needs', 'light-moves'], ['garden'], ['garden', '--budget-ms', '12']),
    ),
}

await useBrowser()
process.chdir(process.env.INIT_CWD ?? '.')
const bench = OF_THE_COMMAND[what]
if (bench) {
  await bundle()
  await bench()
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
