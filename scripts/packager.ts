/** Packs the bundle into an app folder for this platform. */
import { build } from 'electron-builder'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT } from './bundle.ts'

const PROGRAM_IN_FOLDER: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'Shadowbench.app/Contents/MacOS/Shadowbench',
  win32: 'Shadowbench.exe',
}

/** Returns the path of the app's program. ELECTRON_OVERRIDE_DIST_PATH names a runtime to use in place of a download. */
export async function packageApp(): Promise<string> {
  const runtime = process.env.ELECTRON_OVERRIDE_DIST_PATH
  let folder = ''
  await build({
    projectDir: ROOT,
    dir: true,
    config: {
      appId: 'org.shadowbench.app',
      directories: { output: 'release' },
      files: ['dist'],
      npmRebuild: false,
      linux: { executableName: 'shadowbench', category: 'Graphics' },
      ...(runtime && { electronDist: runtime, electronVersion: readFileSync(join(runtime, 'version'), 'utf8').trim() }),
      afterPack: ({ appOutDir }) => void (folder = appOutDir),
    },
  })
  return join(folder, PROGRAM_IN_FOLDER[process.platform] ?? 'shadowbench')
}
