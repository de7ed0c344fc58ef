#!/usr/bin/env node
/** The `shadowbench` command from npm, which draws in an installed browser. */
import { constants } from 'node:os'
import { join } from 'node:path'
import { runCommandLine } from './cli/program.ts'
import { browserHost } from './hosts/browser.ts'

// Leaving through `exit` lets the browser's folder be removed.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
  process.on(signal, () => process.exit(128 + constants.signals[signal]))
}

const host = browserHost(join(__dirname, '..'))
void runCommandLine(process.argv.slice(2), host, { opensByDefault: false }).then((status) => process.exit(status))
