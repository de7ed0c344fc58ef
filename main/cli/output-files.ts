import { encode } from 'fast-png'
import { join } from 'node:path'
import type { OutputFile } from '../../core/output-file.ts'
import { checkOutputs, writeOutput } from './output.ts'

/** A canvas would premultiply, and so lose the colour under a mask or a soft edge. */
export function fileBytes({ content }: OutputFile): string | Uint8Array {
  return typeof content === 'string' || content instanceof Uint8Array ? content : encode(content)
}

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
