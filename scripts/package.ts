/** `npm run package` */
import { bundle } from './bundle.ts'
import { packageApp } from './packager.ts'

await bundle()
console.log(await packageApp())
