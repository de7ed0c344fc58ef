import { join } from 'node:path'
import type { Page } from 'playwright'
import { afterEach, expect } from 'vitest'

export const PATIENT = { timeout: 90_000 }

export const soon = <Value>(read: () => Value) => expect.poll(read, { timeout: 20_000 })

/** Call at the top of a test file. A test then fails if a page given to the returned function throws during it. */
export function pageWatcher() {
  const errors: string[] = []
  afterEach(() => {
    if (errors.length > 0) throw new Error(`the page threw: ${errors.splice(0).join('; ')}`)
  })
  return (page: Page) => {
    page.setDefaultTimeout(PATIENT.timeout)
    page.on('pageerror', ({ message }) => errors.push(message))
  }
}

export async function keepScreenshot(page: Page, name: string) {
  const folder = process.env.SHADOWBENCH_SCREENSHOTS
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`) })
}

/** Ways to work the window. The page is asked for late, since it opens after a test file is read. */
export function controlsOf(page: () => Page) {
  const field = (name: string) => page().getByRole('textbox', { name, exact: true })
  return {
    field,
    button: (name: string) => page().getByRole('button', { name, exact: true }),
    figuresAreIn: () => page().locator('body:not([data-figures=stale])').waitFor(),
    chartText: (name: string) =>
      page().getByRole('region', { name, exact: true }).getByRole('img').getAttribute('aria-label'),
    type: async (name: string, text: string) => {
      await field(name).fill(text)
      await field(name).press('Enter')
    },
    drop: async (name: string, bytes: Uint8Array) => {
      const dataTransfer = await page().evaluateHandle(
        (file) => {
          const transfer = new DataTransfer()
          transfer.items.add(new File([Uint8Array.from(atob(file.base64), (char) => char.charCodeAt(0))], file.name))
          return transfer
        },
        { name, base64: Buffer.from(bytes).toString('base64') },
      )
      await page().dispatchEvent('body', 'dragenter', { dataTransfer })
      await page().getByText('Drop to open').waitFor()
      await page().dispatchEvent('body', 'drop', { dataTransfer })
      await page().getByText('Drop to open').waitFor({ state: 'hidden' })
    },
  }
}
