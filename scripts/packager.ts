/** Packs the bundle into an app for this platform. */
import { build, type Configuration } from 'electron-builder'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT } from './bundle.ts'

const PROGRAM_IN_FOLDER: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'Shadowbench.app/Contents/MacOS/Shadowbench',
  win32: 'Shadowbench.exe',
}

const CONFIG: Configuration = {
  appId: 'org.shadowbench.app',
  productName: 'Shadowbench',
  directories: { output: 'release' },
  files: ['dist'],
  npmRebuild: false,
  publish: null,
  icon: 'build/icon.png',
  fileAssociations: [{ ext: 'shadowbench', name: 'Shadowbench preset', mimeType: 'application/x-shadowbench' }],
  linux: { target: ['tar.gz', 'AppImage'], executableName: 'shadowbench', category: 'Graphics' },
  mac: { target: [{ target: 'dmg', arch: ['arm64', 'x64'] }], category: 'public.app-category.developer-tools' },
  win: { target: 'nsis', extraFiles: [{ from: 'build/shadowbench.cmd', to: 'bin/shadowbench.cmd' }] },
  // File associations need it.
  nsis: { perMachine: true },
}

/** Not for tests, since Playwright drives an app through Node's inspector. */
const FUSES: Configuration['electronFuses'] = {
  runAsNode: false,
  enableNodeOptionsEnvironmentVariable: false,
  enableNodeCliInspectArguments: false,
  onlyLoadAppFromAsar: true,
  enableEmbeddedAsarIntegrityValidation: true,
  resetAdHocDarwinSignature: true,
}

/**
 * Returns the path of the app's program. With `targets`, which may be empty for this platform's own, it is a release:
 * hardened, and wrapped in installers. ELECTRON_OVERRIDE_DIST_PATH names a runtime to use in place of a download.
 */
export async function packageApp(targets?: string[]): Promise<string> {
  const runtime = process.env.ELECTRON_OVERRIDE_DIST_PATH
  const platform = ({ darwin: 'mac', win32: 'win' } as Record<string, string>)[process.platform] ?? 'linux'
  let folder = ''
  await build({
    projectDir: ROOT,
    [platform]: targets ?? ['dir'],
    config: {
      ...CONFIG,
      ...(targets && { electronFuses: FUSES }),
      ...(runtime && { electronDist: runtime, electronVersion: readFileSync(join(runtime, 'version'), 'utf8').trim() }),
      afterPack: ({ appOutDir }) => void (folder = appOutDir),
    },
  })
  return join(folder, PROGRAM_IN_FOLDER[process.platform] ?? 'shadowbench')
}
