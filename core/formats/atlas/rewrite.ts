/** What every descriptor's writer is given. A writer edits the text that was read, so unknown fields stay. */
import type { Size } from '../../base/image.ts'
import { uprightSize, type Frame } from '../../scene/atlas.ts'

/** `to` has a larger rectangle around the same art, on the same source. So its trim may be negative. */
export interface Move {
  from: Frame
  to: Frame
}

export interface Rewrite {
  /** In the descriptor's own order. The files lie beside it. */
  pages: { file: string; size: Size; oldSize: Size }[]
  /** In the reader's order, with null for the empty frames. */
  moves: (Move | null)[]
  /** What each side of every source in the atlas must grow by to hold its frame. */
  margin: { x: number; y: number }
  /** The shadow is read from mip levels. */
  needsMipmaps: boolean
}

/** How far a frame grew on each side, as it stands upright. */
export function roomOf({ from, to }: Move): { left: number; top: number; right: number; bottom: number } {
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

/** For an engine that draws nothing outside the source. All grow alike about their middles, so animations stay in line. */
export function widened({ sourceSize, trim }: Frame, { x, y }: Rewrite['margin']): Pick<Frame, 'sourceSize' | 'trim'> {
  return {
    sourceSize: { width: sourceSize.width + 2 * x, height: sourceSize.height + 2 * y },
    trim: { x: trim.x + x, y: trim.y + y },
  }
}

export function lineEndOf(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? '\n'
}
