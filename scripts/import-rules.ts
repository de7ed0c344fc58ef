/**
 * The order of the core's layers, and the rule that no folders of the core or the window import each other in a circle.
 */
import { posix } from 'node:path'

/** A folder of `core/` imports only from those before it. */
export const LAYERS = [
  'base',
  'frame',
  'params',
  'scene',
  'formats',
  'engines',
  'forward',
  'scenes',
  'cost',
  'techniques',
  'preset',
  'run',
  'features',
]

/** Paths are relative to the project's root, with forward slashes. */
export interface Import {
  from: string
  to: string
}

function layerFaults({ from, to }: Import): string[] {
  const [own, other] = [from, to].map((path) => path.split('/')[1])
  const stranger = [own, other].find((folder) => !LAYERS.includes(folder))
  if (stranger !== undefined) return [`core/${stranger} is in no layer; the layers are ${LAYERS.join(', ')}.`]
  return LAYERS.indexOf(other) > LAYERS.indexOf(own) ? [`${from} imports ${to}, but ${other} is built on ${own}.`] : []
}

/**
 * The two folders that an import joins, directly under the deepest folder that holds both files. A file that lies in
 * that folder itself stands for it, so a folder and its subfolder can form a circle too.
 */
function foldersOf({ from, to }: Import): [string, string] {
  const [a, b] = [from, to].map((path) => posix.dirname(path).split('/'))
  let shared = 0
  while (shared < a.length && a[shared] === b[shared]) shared++
  return [a.slice(0, shared + 1).join('/'), b.slice(0, shared + 1).join('/')]
}

/** Each circle that a depth-first walk closes, with one import for each of its steps. */
function circleFaults(imports: Import[]): string[] {
  const edges = new Map<string, Map<string, Import>>()
  for (const each of imports) {
    const [from, to] = foldersOf(each)
    if (from !== to) edges.set(from, (edges.get(from) ?? new Map<string, Import>()).set(to, each))
  }
  const [faults, visited] = [[] as string[], new Set<string>()]
  const visit = (folder: string, path: { folder: string; step: Import }[]): void => {
    const start = path.findIndex((each) => each.folder === folder)
    if (start >= 0) {
      const steps = path.slice(start).map(({ step }) => `\n  ${step.from} imports ${step.to}`)
      faults.push(`${folder} is in a circle of folders:${steps.join('')}`)
    }
    if (visited.has(folder)) return
    visited.add(folder)
    for (const [next, step] of edges.get(folder) ?? []) visit(next, [...path, { folder, step }])
  }
  for (const folder of edges.keys()) visit(folder, [])
  return faults
}

export function importFaults(imports: Import[]): string[] {
  const within = (area: string): Import[] =>
    imports.filter(({ from, to }) => from.startsWith(area) && to.startsWith(area))
  return [
    ...new Set(within('core/').flatMap(layerFaults)),
    ...['core/', 'renderer/ui/'].map(within).flatMap(circleFaults),
  ]
}
