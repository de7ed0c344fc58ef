import { playwright } from '@vitest/browser-playwright'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { defineConfig } from 'vitest/config'
import { findBrowser, SOFTWARE_FLAGS } from './main/hosts/find-browser.ts'

// Software rendering is slow, and one browser already takes every core of a small machine.
const patient = { testTimeout: 180_000, hookTimeout: 180_000, fileParallelism: false }

export default defineConfig({
  test: {
    projects: [
      { test: { name: 'unit', include: ['test/{core,main}/**/*.test.ts'], testTimeout: 60_000 } },
      {
        optimizeDeps: { entries: ['test/gl/**/*.test.ts'] },
        test: {
          name: 'gl',
          include: ['test/gl/**/*.test.ts'],
          ...patient,
          sequence: { groupOrder: 1 },
          browser: {
            enabled: true,
            headless: true,
            screenshotFailures: false,
            instances: [{ browser: 'chromium' }],
            provider: playwright({ launchOptions: { executablePath: findBrowser(), args: SOFTWARE_FLAGS } }),
          },
        },
      },
      {
        test: {
          name: 'e2e',
          include: ['test/e2e/**/*.test.ts'],
          env: { SHADOWBENCH_DATA: join(tmpdir(), `shadowbench-data-${process.pid}`) },
          ...patient,
          sequence: { groupOrder: 2 },
        },
      },
    ],
  },
})
