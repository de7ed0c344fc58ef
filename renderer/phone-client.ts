/** Measures a phone. The phone times the frames, and this computer counts them and fits the profile. */
import { bytesOf, pack } from '../core/base/packed-buffers.ts'
import { PIECE_BYTES } from '../core/features/api/messages.ts'
import { benchmarksOf } from '../core/features/calibrate/benchmarks.ts'
import type { LanAddress, PhoneNews, PhoneOffer, PhoneReport, PhoneState } from '../core/features/phone/messages.ts'
import { phoneResult, type PhoneResult } from '../core/features/phone/result.ts'
import { sharedProject } from '../core/features/phone/share.ts'
import type { PassWork } from '../core/frame/work.ts'
import { drawnCases } from '../core/run/cases.ts'
import type { Project } from '../core/run/frame-planner.ts'
import type { Run } from '../core/run/run.ts'
import { get, post } from './api.ts'
import type { Executor } from './gl/executor.ts'
import { onOneContext, type BorrowGpu } from './measure/attempts.ts'
import { countFrames } from './measure/count.ts'

/** The LAN addresses that `measureOnPhone` can serve on, the likeliest first. */
export function phoneAddresses(): Promise<LanAddress[]> {
  return get('phone/addresses')
}

async function askPhone(
  project: Project,
  signal: AbortSignal,
  onState: (state: PhoneState) => void,
  address: string | undefined,
): Promise<PhoneReport> {
  const packed = pack(sharedProject(project))
  const offer: PhoneOffer = {
    project: { text: packed.text, byteLength: packed.byteLength },
    caseIds: drawnCases(project.preset).map(({ id }) => id),
  }
  signal.throwIfAborted()
  const path = `phone/${await post<number>('phone/offer', offer)}`
  // With `keepalive` the request outlives the page, so that closing a browser's tab stops the server too.
  const end = (): void => void fetch(`api/${path}/end`, { method: 'POST', keepalive: true }).catch(() => {})
  signal.addEventListener('abort', end)
  window.addEventListener('pagehide', end)
  try {
    for (let start = 0; start < packed.byteLength; start += PIECE_BYTES) {
      await post(`${path}/piece`, bytesOf(packed, start, PIECE_BYTES).buffer)
    }
    signal.throwIfAborted()
    let news = await post<PhoneNews>(`${path}/open`, { address })
    for (;;) {
      signal.throwIfAborted()
      onState(news.state)
      if (news.report) return news.report
      news = await get<PhoneNews>(`${path}/news/${news.version}`)
    }
  } catch (error) {
    signal.throwIfAborted()
    throw error
  } finally {
    signal.removeEventListener('abort', end)
    window.removeEventListener('pagehide', end)
    end()
  }
}

function countBenchmarks(executor: Executor, side: number, signal: AbortSignal): Promise<Map<string, PassWork[]>> {
  return onOneContext(executor, signal, async (checkpoint) => {
    const benchmarks = benchmarksOf(side)
    const frames = benchmarks.map(({ passes }) => passes)
    const release = executor.hold(frames.flat())
    try {
      const counted = await countFrames(executor, frames, checkpoint, () => {})
      return new Map(benchmarks.map(({ name }, i) => [name, counted[i]]))
    } finally {
      release()
    }
  })
}

/**
 * `run` is the project's, timed or not, and its preset decides what the phone draws. Rejects with a message for the
 * user if the address expires or the phone fails, and with the signal's reason if it is cancelled.
 */
export async function measureOnPhone(
  borrowGpu: BorrowGpu,
  project: Project,
  run: Run,
  signal: AbortSignal,
  onState: (state: PhoneState) => void,
  address?: string,
): Promise<PhoneResult> {
  const report = await askPhone({ ...project, preset: run.preset }, signal, onState, address)
  const counted = await borrowGpu((executor) => countBenchmarks(executor, report.side, signal))
  return phoneResult(run, report, counted, new Date().getFullYear())
}
