/** `npm run package [-- TARGET…]`: a release for this platform, by default as its usual installers. */
import { bundle } from './bundle.ts'
import { packageApp } from './packager.ts'

await bundle()
console.log(await packageApp(process.argv.slice(2)))
