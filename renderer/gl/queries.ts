/** GPU timing with `EXT_disjoint_timer_query`. regl's own timer sums its readings and ignores the disjoint flag. */
import { assertAlive, ContextLost } from './context.ts'

interface TimerExtension {
  TIME_ELAPSED_EXT: number
  GPU_DISJOINT_EXT: number
  QUERY_RESULT_EXT: number
  QUERY_RESULT_AVAILABLE_EXT: number
  createQueryEXT(): object
  deleteQueryEXT(query: object): void
  beginQueryEXT(target: number, query: object): void
  endQueryEXT(target: number): void
  getQueryObjectEXT(query: object, name: number): number | boolean | null
}

/** The longest that frames are issued without yielding to the event loop. One of thousands of draws takes this long. */
const MAX_UNBROKEN_MS = 30

/** Query results reach the page only between tasks. */
export function nextTask(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, 1))
}

/** Yields to the event loop. It uses a message, since nested timers are clamped to 4 ms. */
export function yieldToEventLoop(): Promise<void> {
  const { port1, port2 } = new MessageChannel()
  return new Promise((resolve) => {
    port1.addEventListener('message', () => resolve(port1.close()))
    port1.start()
    port2.postMessage(null)
  })
}

/** Runs each piece of work under its own timer query. Returns their GPU times, or null if the timer was disjoint. */
export async function timeOnGpu(gl: WebGLRenderingContext, work: (() => void)[]): Promise<number[] | null> {
  assertAlive(gl)
  const timer = gl.getExtension('EXT_disjoint_timer_query') as TimerExtension
  // Reading the flag clears it.
  gl.getParameter(timer.GPU_DISJOINT_EXT)
  const queries = work.map(() => timer.createQueryEXT())
  const isAvailable = (query: object): boolean => {
    const available = timer.getQueryObjectEXT(query, timer.QUERY_RESULT_AVAILABLE_EXT)
    // The context can be lost and restored between two polls. Its old queries then answer null for ever.
    if (available === null) throw new ContextLost()
    return Boolean(available)
  }
  try {
    let pausedAtMs = performance.now()
    for (const [i, issue] of work.entries()) {
      if (performance.now() - pausedAtMs > MAX_UNBROKEN_MS) {
        await nextTask()
        assertAlive(gl)
        pausedAtMs = performance.now()
      }
      timer.beginQueryEXT(timer.TIME_ELAPSED_EXT, queries[i])
      try {
        issue()
      } finally {
        timer.endQueryEXT(timer.TIME_ELAPSED_EXT)
      }
      // Flush once a frame, as a game does, so that no submission is long enough to trip the driver's watchdog.
      gl.flush()
    }
    do {
      await nextTask()
      assertAlive(gl)
    } while (!queries.every(isAvailable))
    const timesMs = queries.map((query) => Number(timer.getQueryObjectEXT(query, timer.QUERY_RESULT_EXT)) / 1e6)
    const disjoint = gl.getParameter(timer.GPU_DISJOINT_EXT) as boolean
    assertAlive(gl)
    return disjoint ? null : timesMs
  } finally {
    for (const query of queries) timer.deleteQueryEXT(query)
  }
}
