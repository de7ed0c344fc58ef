import { setImmediate } from 'node:timers/promises'
import { expect, test, vi } from 'vitest'
import { VisibilityGuard } from '../../../core/features/phone/visibility-guard.ts'

function scriptedPage() {
  const page = { hidden: false, nowMs: 0, events: [] as boolean[], notify: () => {} }
  const setHidden = (hidden: boolean) => {
    page.hidden = hidden
    page.notify()
  }
  const onPause = vi.fn<() => void>()
  const attention = new VisibilityGuard(
    {
      isHidden: () => page.hidden,
      onChange: (callback) => (page.notify = callback),
      nextTask: () => Promise.resolve(page.events.splice(0).forEach(setHidden)),
      nowMs: () => page.nowMs,
    },
    onPause,
  )
  return { page, setHidden, attention, onPause }
}

test('a page in view is read once', async () => {
  let reads = 0
  expect(await scriptedPage().attention.readWhileVisible(() => ++reads)).toBe(1)
})

test('a reading that the page was hidden in is dropped, and the wait is not counted', async () => {
  const { page, setHidden, attention, onPause } = scriptedPage()
  let reads = 0
  page.events.push(true)
  const reading = attention.readWhileVisible(() => {
    page.nowMs += 10
    return ++reads
  })
  await setImmediate()
  page.nowMs += 60_000
  expect([reads, onPause.mock.calls.length, attention.nowMs()]).toEqual([1, 1, 10])
  setHidden(false)
  // The second warms the GPU up again.
  expect([await reading, attention.pauses, attention.nowMs()]).toEqual([3, 1, 30])
})

test('so is one that the page left and came back in', async () => {
  const { page, attention } = scriptedPage()
  let reads = 0
  page.events.push(true, false)
  expect(await attention.readWhileVisible(() => ++reads)).toBe(3)
})
