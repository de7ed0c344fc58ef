/** `npm run docs` */
import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { ROOT } from './bundle.ts'
import { referencePage } from './reference.ts'

await writeFile(join(ROOT, 'docs', 'reference.md'), referencePage())
