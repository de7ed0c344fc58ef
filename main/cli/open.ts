import type { Command } from 'commander'
import { windowApp } from '../api/window-app.ts'
import { WindowSession } from '../api/window-session.ts'
import { PAGE_FILES, type PageHost } from '../hosts/host.ts'
import { serveOnLoopback } from '../hosts/loopback.ts'
import { print } from './terminal.ts'

export function addOpen(program: Command, host: PageHost, isDefault: boolean): void {
  program
    .command('open', { isDefault })
    .description('open the window')
    .argument('[input...]', 'what to show first, as for compare')
    .option('--print-url', 'open nothing: print an address for a browser on this machine, and serve it until Ctrl-C')
    .action(async (inputs: string[], { printUrl }: { printUrl?: boolean }) => {
      const windowSession = new WindowSession(inputs, process.cwd())
      process.on('exit', () => windowSession.store.flush())
      const request = { appFolder: host.appFolder, windowSession, printPdf: host.printPdf }
      if (printUrl) {
        print((await serveOnLoopback(windowApp(request))).url + PAGE_FILES.window)
        return new Promise(() => {})
      }
      if (host.claimWindow?.(windowSession) === false) return undefined
      const page = await host.open(
        windowApp({ ...request, choose: host.choose, saveDialogs: host.saveDialogs }),
        windowSession,
      )
      return page.closed.finally(() => page.close())
    })
}
