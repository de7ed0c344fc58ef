/** `npm run bench [-- ARGUMENTS OF COMPARE]`. With none, both built-in scenes. `-- open [MODEL…]` times opening. */
import { benchCompare } from './bench-compare.ts'
import { benchOpen } from './bench-open.ts'
import { bundle, COMMAND } from './bundle.ts'
import { useBrowser } from './runtimes.ts'

const args = process.argv.slice(2)
await useBrowser()
await bundle()
process.chdir(process.env.INIT_CWD ?? '.')
if (args[0] === 'open') await benchOpen(COMMAND, args.slice(1))
else await benchCompare(COMMAND, args.length > 0 ? [args] : [['sprites'], ['garden']])
