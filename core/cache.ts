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
