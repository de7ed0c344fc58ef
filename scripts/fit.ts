/** `npm run fit`: writes the built-in profiles. Run it after changing presets/gpus or the cost model. */
import { writeFile } from 'node:fs/promises'
import { fitProfiles } from './fitting/profiles.ts'

// An innermost object or list goes on one line, so that a diff shows one line for each rate that moved.
const text = JSON.stringify(fitProfiles(), null, 2).replace(/\{[^{}]*\}|\[[^[\]{}]*\]/g, (innermost) =>
  innermost.replace(/\s*\n\s*/g, ' '),
)
await writeFile(new URL('../presets/gpus/profiles.json', import.meta.url), `${text}\n`)
