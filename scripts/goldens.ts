/** `npm run goldens` draws the golden pictures again. Run it only for a change that is meant, and look at each. */
import { execFileSync } from 'node:child_process'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { bundle, COMMAND, ROOT } from './bundle.ts'
import { GOLDEN_ENVIRONMENT, GOLDEN_SCENES, goldenArguments } from './golden-scenes.ts'
import { useBrowser } from './runtimes.ts'

await useBrowser()
await bundle()
for (const scene of GOLDEN_SCENES) {
  const folder = join(ROOT, 'test', 'goldens', scene.preset)
  rmSync(folder, { recursive: true, force: true })
  execFileSync(process.execPath, [COMMAND, ...goldenArguments(scene, folder)], {
    env: { ...process.env, ...GOLDEN_ENVIRONMENT },
    stdio: ['ignore', 'ignore', 'inherit'],
  })
  console.log(`Wrote ${folder}`)
}
