/** Finds a browser and Electron, fetching what is missing. Its chatter goes to standard error. */
import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { findBrowser } from '../main/hosts/find-browser.ts'
import { ROOT } from './bundle.ts'

const IS_ROOT = process.getuid?.() === 0
/** Chromium will not start as root with its sandbox on. */
export const ROOT_FLAGS = IS_ROOT ? ['--no-sandbox'] : []

function succeeds(program: string, args: string[]): boolean {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' }
  return spawnSync(program, args, { stdio: ['ignore', 2, 2], env }).status === 0
}

/** Only root can, and only on Debian and its kin. */
export function installFromDebian(packages: string[]): boolean {
  return IS_ROOT && succeeds('apt-get', ['update', '-qq']) && succeeds('apt-get', ['install', '-y', '-qq', ...packages])
}

async function obtainBrowser(): Promise<string> {
  try {
    return findBrowser()
  } catch (error) {
    if (process.env.SHADOWBENCH_BROWSER) throw error
  }
  const { chromium } = await import('playwright')
  const download = [
    join(ROOT, 'node_modules/playwright/cli.js'),
    'install',
    'chromium',
    '--no-shell',
    ...(IS_ROOT ? ['--with-deps'] : []),
  ]
  if (existsSync(chromium.executablePath()) || succeeds(process.execPath, download)) return chromium.executablePath()
  installFromDebian(['chromium'])
  return findBrowser()
}

/** An installed browser, else Playwright's download, else Debian's. Programs started after this use it. */
export async function useBrowser(): Promise<void> {
  process.env.SHADOWBENCH_BROWSER = await obtainBrowser().catch((error: Error) => {
    console.error(`error: ${error.message}`)
    return process.exit(3)
  })
}

/** The package downloads its binary when it is first required. Null if that fails. */
export function findElectron(): string | null {
  const { stdout, status } = spawnSync(process.execPath, ['-p', "require('electron')"], { cwd: ROOT, encoding: 'utf8' })
  const path = stdout.trim().split('\n').at(-1)!
  return status === 0 && existsSync(path) ? path : null
}
