import type { Page } from 'playwright'

export const PATIENT = { timeout: 90_000 }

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
