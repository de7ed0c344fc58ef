/** Turns names into ids, which are valid in `--set objects.<id>.casts=false`. */
import { groupBy } from '../../../core/base/lists.ts'
import { uniqueNamer } from '../../../core/base/names.ts'

export interface Named {
  name: string
  /** Given in a level, where every instance of a scene or a prefab repeats its names. */
  parent?: Named
}

/** Deeper names would not fit on a line. */
const MAX_PARENTS = 6

/** Returns a function that turns any name into a unique id. A repeated one is numbered. */
export function idMaker(): (name: string) => string {
  const unique = uniqueNamer()
  return (name) => {
    const id = name.replace(/[.=\p{Cc}]/gu, '_')
    return unique(id in Object.prototype ? `${id}_` : id)
  }
}

/** Objects of one name get as many of their parents' names before it as tell them apart, and else a number. */
export function idsOf(objects: Named[]): string[] {
  const paths = objects.map(({ name, parent }) => ({ text: name, above: parent }))
  let open = paths
  for (let depth = 0; depth < MAX_PARENTS && open.length > 0; depth++) {
    const twins = [...groupBy(open, ({ text }) => text).values()]
    open = twins.filter((same) => same.some(({ above }) => above !== same[0].above)).flat()
    for (const path of open) {
      if (path.above) [path.text, path.above] = [`${path.above.name}/${path.text}`, path.above.parent]
    }
  }
  const idOf = idMaker()
  return paths.map(({ text }) => idOf(text))
}
