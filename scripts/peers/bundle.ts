import { cp } from 'node:fs/promises'
import { join } from 'node:path'
import { build } from 'vite'
import { ROOT, UNCHECKED_REGL } from '../bundle.ts'

/** Lays the peers' page out as an app, so that the browser host serves it. */
export async function bundlePeers(folder: string): Promise<void> {
  const root = join(ROOT, 'scripts', 'peers')
  await build({
    configFile: false,
    logLevel: 'error',
    resolve: UNCHECKED_REGL,
    root,
    base: './',
    build: { outDir: join(folder, 'renderer'), emptyOutDir: true, rolldownOptions: { input: join(root, 'job.html') } },
  })
  await cp(join(ROOT, 'presets', 'art'), join(folder, 'art'), { recursive: true })
}
