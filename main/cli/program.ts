/** The command line, and what each kind of failure exits with. */
import { Command, CommanderError } from 'commander'
import { CheckFailed, HostError, InputError, messageOf } from '../../core/base/errors.ts'
import { version } from '../../package.json'
import { writeFailure } from '../disk/write.ts'
import type { PageHost } from '../hosts/host.ts'
import { isShuttingDown } from '../shutdown.ts'
import { addBake } from './bake.ts'
import { addCalibrate } from './calibrate.ts'
import { addCompare } from './compare.ts'
import { addDiff } from './diff.ts'
import { addDoctor } from './doctor.ts'
import { addExport } from './export.ts'
import { addGpus } from './gpus.ts'
import { addInspect } from './inspect.ts'
import { addOpen } from './open.ts'
import { addPresets } from './presets.ts'
import { flushed, printable } from './terminal.ts'
import { addTune } from './tune.ts'
import { addVram } from './vram.ts'

const EXIT = { done: 0, notMet: 1, badInput: 2, noHost: 3, fault: 70 }

const EXIT_HELP = `
Exit status: 0 done, 1 a check is not met, 2 bad input or usage, 3 no usable GPU or browser.`

export function createProgram(host: PageHost, opensByDefault: boolean): Command {
  const program = new Command('shadowbench')
    .description('Compare shadow techniques on your own art: rendered, measured, and priced for phones.')
    .version(version)
    .exitOverride()
    .addHelpText('after', EXIT_HELP)
  addCompare(program, host)
  addDiff(program)
  addInspect(program, host)
  addGpus(program)
  addCalibrate(program, host)
  addVram(program)
  addDoctor(program, host)
  addTune(program, host)
  addBake(program, host)
  addExport(program, host)
  addPresets(program, host)
  addOpen(program, host, opensByDefault)
  return program
}

function statusOf(error: unknown): number {
  // Commander has already printed its help or its error.
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput
  if (error instanceof CheckFailed) return EXIT.notMet
  const known = error instanceof InputError || error instanceof HostError
  if (!isShuttingDown)
    process.stderr.write(`error: ${known ? '' : 'a fault in Shadowbench: '}${printable(messageOf(error))}\n`)
  return error instanceof InputError ? EXIT.badInput : known ? EXIT.noHost : EXIT.fault
}

/** Resolves to the exit status once all output has been flushed. */
export async function runCommandLine(
  args: string[],
  host: PageHost,
  options: { opensByDefault: boolean },
): Promise<number> {
  let lostOutput: unknown
  process.stderr.on('error', () => {})
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    // A reader such as `head` may close the pipe early.
    if (error.code !== 'EPIPE') lostOutput ??= writeFailure('standard output', error)
  })
  const status = await createProgram(host, options.opensByDefault)
    .parseAsync(args, { from: 'user' })
    .then(() => EXIT.done, statusOf)
  await flushed()
  return lostOutput ? statusOf(lostOutput) : status
}
