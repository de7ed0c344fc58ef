/** Gets frames onto the GPU a slice at a time, so that the page answers meanwhile, and within a bound on memory. */
import type { Pass } from '../../core/frame/pass.ts'
import { textureBytesOf, totalBytes, type TextureBytes } from '../../core/frame/texture-groups.ts'
import type { Executor } from './executor.ts'
import { turn } from './queries.ts'

/** The longest that the page works without a pause, unless one step takes longer. */
const SLICE_MS = 20

/** A software renderer's textures are the computer's own memory. */
export const TEXTURE_ROOM_BYTES = { software: 0.5 * 2 ** 30, hardware: 3 * 2 ** 30 }

export function textureRoomBytes({ host }: Executor): number {
  return TEXTURE_ROOM_BYTES[host.software ? 'software' : 'hardware']
}

interface Warm {
  executor: Executor
  textures: TextureBytes
  release: () => void
}

/** Oldest first. */
const warm = new Set<Warm>()

/** Like `hold`, for passes that may be drawn again, but only until their room is needed. */
export function keepWarm(executor: Executor, passes: Pass[]): () => void {
  const letGo = executor.hold(passes)
  const kept: Warm = { executor, textures: textureBytesOf(passes), release: () => warm.delete(kept) && letGo() }
  warm.add(kept)
  return kept.release
}

/** Whether all their textures are kept warm, and so need no loading. */
export function isWarm(executor: Executor, passes: Pass[]): boolean {
  const own = [...warm].filter((kept) => kept.executor === executor)
  return [...textureBytesOf(passes).keys()].every((key) => own.some(({ textures }) => textures.has(key)))
}

/** Lets go of warm passes until these fit beside the rest. */
export function makeRoom(executor: Executor, passes: Pass[]): void {
  const needed = textureBytesOf(passes)
  const others = [...warm].filter(
    (kept) => kept.executor === executor && [...kept.textures.keys()].some((key) => !needed.has(key)),
  )
  while (
    others.length > 0 &&
    totalBytes([needed, ...others.map(({ textures }) => textures)]) > textureRoomBytes(executor)
  )
    others.shift()!.release()
}

/** The passes must be held. Every step is short, and there is none if all is in place. */
export function* loadingSteps(executor: Executor, passes: Pass[]): Generator<void> {
  makeRoom(executor, passes)
  yield* executor.uploads(passes)
}

/** A wait for the GPU takes about half a slice. With none, work piles up there until some call blocks the page. */
const SLICES_BETWEEN_WAITS = 3

/**
 * Returns a function to await between steps. After a slice of work it pauses and calls `checkpoint`. Every few slices, or
 * when it is told to, it waits for the GPU.
 */
export function pacer(executor: Executor, checkpoint: () => void): (mustWait?: boolean) => Promise<void> {
  let [sinceMs, slices] = [performance.now(), 0]
  return async (mustWait) => {
    if (!mustWait && performance.now() - sinceMs < SLICE_MS) return
    slices = mustWait || executor.host.software ? 0 : (slices + 1) % SLICES_BETWEEN_WAITS
    await (slices === 0 ? executor.idle() : turn())
    checkpoint()
    sinceMs = performance.now()
  }
}

/** All the steps. `checkpoint` stops them by throwing. */
export async function load(executor: Executor, passes: Pass[], checkpoint: () => void): Promise<void> {
  const pace = pacer(executor, checkpoint)
  for (const _ of loadingSteps(executor, passes)) await pace()
}
