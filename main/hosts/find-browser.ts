import { existsSync } from 'node:fs'
import path from 'node:path'
import which from 'which'
import { HostError } from '../../core/base/errors.ts'

/**
 * Asking for SwiftShader by name is what makes it offer a GPU timer. It draws only WebGL, since the browser's own
 * software renderer paints and composites the rest of the page for less CPU time.
 */
export const SOFTWARE_FLAGS = [
  '--use-gl=angle',
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--disable-gpu-compositing',
  '--disable-gpu-rasterization',
]

const LINUX_GPU_DEVICES = ['/dev/dri/renderD128', '/dev/nvidiactl', '/dev/dxg']

/**
 * Flags that get a browser onto the GPU, or onto SwiftShader where there is none. SHADOWBENCH_ANGLE picks the back end.
 */
export function gpuFlags(headless: boolean): string[] {
  // With no display, Vulkan is the back end that reaches a GPU.
  const onLinux = LINUX_GPU_DEVICES.some(existsSync) ? (headless ? 'vulkan' : 'default') : 'swiftshader'
  const backEnd = process.env.SHADOWBENCH_ANGLE ?? (process.platform === 'linux' ? onLinux : 'default')
  if (backEnd === 'swiftshader') return SOFTWARE_FLAGS
  return [
    '--use-gl=angle',
    `--use-angle=${backEnd}`,
    '--enable-gpu',
    '--ignore-gpu-blocklist',
    '--force_high_performance_gpu',
    '--enable-unsafe-swiftshader',
  ]
}

function candidates(): string[] {
  if (process.platform === 'darwin') {
    return ['Google Chrome', 'Microsoft Edge', 'Chromium'].map(
      (app) => `/Applications/${app}.app/Contents/MacOS/${app}`,
    )
  }
  if (process.platform === 'win32') {
    const roots = ['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA'].flatMap((name) => process.env[name] ?? [])
    return ['Google/Chrome/Application/chrome.exe', 'Microsoft/Edge/Application/msedge.exe'].flatMap((app) =>
      roots.map((root) => path.join(root, app)),
    )
  }
  return ['google-chrome', 'google-chrome-stable', 'chromium', 'chromium-browser', 'microsoft-edge']
}

/** The path of an installed Chrome, Edge or Chromium. */
export function findBrowser(): string {
  const chosen = process.env.SHADOWBENCH_BROWSER
  for (const candidate of chosen ? [chosen] : candidates()) {
    const found = which.sync(candidate, { nothrow: true })
    if (found) return found
  }
  throw new HostError(
    chosen
      ? `SHADOWBENCH_BROWSER names "${chosen}", which is not a program`
      : 'no Chrome, Edge or Chromium was found; install one, or give its path in SHADOWBENCH_BROWSER',
  )
}
