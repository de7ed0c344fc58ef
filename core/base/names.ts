/** The last part of a path written with either kind of slash. */
export function baseName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1)
}

/** In lower case, without the dot. */
export function extensionOf(path: string): string {
  return /\.([^./\\]+)$/.exec(path)?.[1].toLowerCase() ?? ''
}

/** `hero` for `art/hero.png`, and for the double extensions of `hero.png.meta` and `hero.atlas.txt`. */
export function stemOf(path: string): string {
  return baseName(path).replace(/(?<=.)(\.\w+\.meta|\.atlas\.txt|\.[a-z][^.]*)$/i, '')
}

/** Returns a function that hands out each name once, then `name (2)`, `name (3)` and so on. */
export function uniqueNamer(): (name: string) => string {
  const uses = new Map<string, number>()
  return (name) => {
    let [unique, count] = [name, uses.get(name) ?? 1]
    while (uses.has(unique)) unique = `${name} (${++count})`
    uses.set(unique, 1).set(name, count)
    return unique
  }
}

/** `a, b and c`. */
export function listOf(names: string[]): string {
  return new Intl.ListFormat('en-GB').format(names)
}

/** The first few names, for a message. */
export function someOf(names: string[]): string {
  return names.slice(0, 3).join(', ') + (names.length > 3 ? ` and ${names.length - 3} more` : '')
}

export function sizeText({ width, height }: { width: number; height: number }): string {
  return `${width}×${height}`
}

/** `path` as seen from the folder of `file`. Both start from one folder. It is left as it is where that cannot be told. */
export function pathBeside(file: string, path: string): string {
  const [from, to] = [file.split('/').slice(0, -1), path.split('/')]
  let shared = 0
  while (shared < from.length && from[shared] === to[shared]) shared++
  const up = from.slice(shared)
  const isRooted = (first?: string): boolean => first === '' || first?.endsWith(':') === true
  if (up.includes('..') || (shared === 0 && (isRooted(from.at(0)) || isRooted(to[0])))) return path
  return [...up.map(() => '..'), ...to.slice(shared)].join('/')
}
