/** `npm run build [-- FOLDER]` */
import { resolve } from 'node:path'
import { bundle, DIST } from './bundle.ts'

await bundle(resolve(process.argv.at(2) ?? DIST))
