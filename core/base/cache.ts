/** Remembers the last few results of slow work by key, dropping the one that was used longest ago. */
export function recentCache<Value>(capacity: number): (key: string, make: () => Value) => Value {
  const entries = new Map<string, Value>()
  return (key, make) => {
    const value = entries.has(key) ? entries.get(key)! : make()
    entries.delete(key)
    entries.set(key, value)
    if (entries.size > capacity) entries.delete(entries.keys().next().value!)
    return value
  }
}

/** Makes one result for each key, however often it is asked for. */
export function oncePer<Key, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new Map<Key, Value>()
  return (key) => made.get(key) ?? made.set(key, make(key)).get(key)!
}

/** Memoises by object identity, for as long as the object lives. The object must never be mutated. */
export function perObject<Key extends object, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new WeakMap<Key, Value>()
  return (key) => (made.has(key) ? made : made.set(key, make(key))).get(key)!
}

let serials = 0

/** A unique number for an object, to stand for it in a cache key when it is too large to serialise. */
export const serialOf = perObject<object, number>(() => ++serials)
