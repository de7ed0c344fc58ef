/** What every descriptor's writer is given. A writer edits the text that was read, so unknown fields stay. */
import type { Size } from '../../base/image.ts'
import { uprightSize, type Frame } from '../../scene/atlas.ts'

/**
 * A frame before and after it is re-padded. `to` has a larger rectangle around the same art and the same `sourceSize`,
 * so its trim may be negative.
 */
export interface FrameMove {
  from: Frame
  to: Frame
}

export interface Rewrite {
  /** In the descriptor's own order. The files lie beside it. */
  pages: { file: string; size: Size; oldSize: Size }[]
  /** In the reader's order, with null for the empty frames. */
  moves: (FrameMove | null)[]
  /** How far every frame's `sourceSize` must grow on each side for all padded frames to fit inside theirs. */
  margin: { x: number; y: number }
  /** The preview has mip levels, so the engine must generate them. */
  needsMipmaps: boolean
}

/** How far a frame grew on each side, as it stands upright. */
export function addedPaddingOf({ from, to }: FrameMove): { left: number; top: number; right: number; bottom: number } {
  const [left, top] = [from.trim.x - to.trim.x, from.trim.y - to.trim.y]
  const [before, after] = [uprightSize(from), uprightSize(to)]
  return { left, top, right: after.width - before.width - left, bottom: after.height - before.height - top }
}

export function marginOf(frames: Frame[]): Rewrite['margin'] {
  const along = (axis: 'x' | 'y', side: keyof Size): number =>
    frames.reduce((most, frame) => {
      const beyond = frame.trim[axis] + uprightSize(frame)[side] - frame.sourceSize[side]
      return Math.max(most, -frame.trim[axis], beyond)
    }, 0)
  return { x: along('x', 'width'), y: along('y', 'height') }
}

/**
 * Grows a frame's `sourceSize` by the margin, for an engine that clips a sprite to it. All frames grow by the same
 * amount on opposite sides, so the frames of an animation stay aligned.
 */
export function widened({ sourceSize, trim }: Frame, { x, y }: Rewrite['margin']): Pick<Frame, 'sourceSize' | 'trim'> {
  return {
    sourceSize: { width: sourceSize.width + 2 * x, height: sourceSize.height + 2 * y },
    trim: { x: trim.x + x, y: trim.y + y },
  }
}

export function lineEndOf(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? '\n'
}
