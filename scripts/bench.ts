/** `npm run bench [-- ARGUMENTS OF COMPARE]`. With none, both built-in scenes. */
import { benchCompare } from './bench-compare.ts'
import { bundle, COMMAND } from './bundle.ts'
import { useBrowser } from './runtimes.ts'

const args = process.argv.slice(2)
await useBrowser()
await bundle()
process.chdir(process.env.INIT_CWD ?? '.')
await benchCompare(COMMAND, args.length > 0 ? [args] : [['sprites'], ['garden']])
