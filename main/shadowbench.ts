#!/usr/bin/env node
/** The `shadowbench` command from npm, which draws in an installed browser. */
import { join } from 'node:path'
import { runCommandLine } from './cli/program.ts'
import { browserHost } from './hosts/browser.ts'
import { shutDown, shutDownOnSignals } from './shutdown.ts'

const exit = (status: number): void => process.exit(status)

shutDownOnSignals(exit)
const host = browserHost(join(__dirname, '..'))
void runCommandLine(process.argv.slice(2), host, { opensByDefault: false }).then((status) => shutDown(status, exit))
