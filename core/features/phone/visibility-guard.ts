/** Takes readings only while the page is visible, since browsers defer or slow a hidden page's GPU work. */

export interface Visibility {
  isHidden(): boolean
  /** Calls back each time that the page is hidden or shown. */
  onChange(callback: () => void): void
  /** Lets the browser deliver the events that came while the page was busy. */
  nextTask(): Promise<void>
  nowMs(): number
}

export class VisibilityGuard {
  pauses = 0
  private changes = 0
  private hiddenMs = 0
  private hiddenAtMs: number | null = null
  private wake = (): void => {}

  constructor(
    private readonly page: Visibility,
    onPause: () => void,
  ) {
    page.onChange(() => {
      this.changes++
      if (page.isHidden()) {
        this.pauses++
        this.hiddenAtMs ??= page.nowMs()
        onPause()
      } else {
        this.hiddenMs += page.nowMs() - (this.hiddenAtMs ?? page.nowMs())
        this.hiddenAtMs = null
        this.wake()
      }
    })
  }

  /** A clock that stops while the page is hidden. */
  nowMs(): number {
    return (this.hiddenAtMs ?? this.page.nowMs()) - this.hiddenMs
  }

  /** Takes a reading, and takes it again if the page was hidden meanwhile. */
  async readWhileVisible<Value>(read: () => Value): Promise<Value> {
    for (let rested = false; ; rested = true) {
      while (this.page.isHidden()) {
        await new Promise<void>((resolve) => (this.wake = resolve))
        rested = true
      }
      const before = this.changes
      // An idle GPU starts at a low clock, so the first reading after a pause is thrown away.
      if (rested) read()
      const value = read()
      await this.page.nextTask()
      if (this.changes === before && !this.page.isHidden()) return value
    }
  }
}
