import { join } from 'node:path'
import { fileBytes } from '../../core/file-bytes.ts'
import type { OutputFile } from '../../core/output-file.ts'
import { checkOutputs, writeOutput } from './output.ts'

/** Writes none unless all may be written. Resolves to their paths. */
export async function writeFiles(
  folder: string,
  files: OutputFile[],
  inputs: string[],
  force: boolean,
): Promise<string[]> {
  const paths = files.map(({ name }) => join(folder, name))
  await checkOutputs(paths, inputs, force)
  for (const [index, file] of files.entries()) await writeOutput(paths[index], fileBytes(file))
  return paths
}
