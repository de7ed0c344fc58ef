/** `npm run docs` */
import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { readableJson } from '../core/preset/file.ts'
import { presetJsonSchema } from '../core/preset/json-schema.ts'
import { ROOT } from './bundle.ts'
import { referencePage } from './reference.ts'

await writeFile(join(ROOT, 'docs', 'reference', 'parameters.md'), referencePage())
await writeFile(join(ROOT, 'schema', 'preset-v1.schema.json'), readableJson(presetJsonSchema()))
