import { basename } from 'node:path'
import { InputError, within } from '../../core/base/errors.ts'
import { extensionOf } from '../../core/base/names.ts'
import { MIB } from '../../core/base/units.ts'
import { runIn } from '../../core/features/report/record.ts'
import type { Run } from '../../core/run/run.ts'
import { readInput } from './files.ts'

const MAX_BYTES = 64 * MIB

export function isReportPage(path: string): boolean {
  return ['html', 'htm'].includes(extensionOf(path))
}

export async function readRunFile(path: string): Promise<Run> {
  if (!isReportPage(path) && extensionOf(path) !== 'json')
    throw new InputError(`${basename(path)}: expected a .json or .html report, since only those hold the run record`)
  const { legacyHookDecode } = await import('@exodus/bytes/encoding-lite.js')
  const text = legacyHookDecode((await readInput(path, MAX_BYTES)).bytes)
  return within(basename(path), () => runIn(text))
}
