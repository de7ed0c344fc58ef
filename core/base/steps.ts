/** Slow work in short steps, between which the window can answer. */
export type Steps<Value = void> = Generator<void, Value, void>

/** Work that anyone may take further. It is done once, however many stop halfway. */
export interface Resumable<Value> {
  steps(): Steps
  /** Takes all the steps that are left. */
  finish(): Value
}

/** Work that throws is begun again by whoever asks next, and so throws for them too. */
export function resumable<Value>(begin: () => Steps<Value>): Resumable<Value> {
  let work: Steps<Value> | undefined
  let result: { value: Value } | undefined
  const hasResult = (): boolean => {
    if (result) return true
    const begun = work ?? begin()
    work = undefined
    const step = begun.next()
    if (step.done) result = step
    else work = begun
    return step.done === true
  }
  return {
    *steps() {
      while (!hasResult()) yield
    },
    finish() {
      while (!hasResult());
      return result!.value
    },
  }
}

/** One step for each item. */
export function* mapInSteps<Item, Value>(items: Item[], make: (item: Item) => Value): Steps<Value[]> {
  const values: Value[] = []
  for (const item of items) {
    values.push(make(item))
    yield
  }
  return values
}
