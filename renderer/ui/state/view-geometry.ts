/** Where panes lie in the viewer, and which part of the picture they show. Lengths are CSS pixels unless named. */
import type { Rect, Size } from '../../../core/base/image.ts'

export interface PanZoom {
  /** CSS pixels for each pixel of the picture. */
  zoom: number
  /** The point in the middle of every pane, as a share of the picture from its top left. */
  centre: [number, number]
}

const MAX_ZOOM = 32
const GAP = 2

/** A grid of equal cells. The number of columns balances the size of a picture of that `aspect` against empty cells. */
export function gridCells(area: Size, count: number, aspect: number): Rect[] {
  const grids = Array.from({ length: count }, (_, index) => {
    const columns = index + 1
    const rows = Math.ceil(count / columns)
    const width = Math.floor((area.width + GAP) / columns) - GAP
    const height = Math.floor((area.height + GAP) / rows) - GAP
    return { columns, width, height, merit: (Math.min(width / aspect, height) * count) / (columns * rows) }
  })
  const { columns, width, height } = grids.reduce((best, grid) => (grid.merit > best.merit ? grid : best))
  return grids.map((_, index) => ({
    x: (index % columns) * (width + GAP),
    y: Math.floor(index / columns) * (height + GAP),
    width,
    height,
  }))
}

export function fittingZoom(cell: Size, picture: Size): number {
  return Math.min(cell.width / picture.width, cell.height / picture.height)
}

/** Clamps the zoom and the pan, so that as little as possible of the pane lies outside the picture. */
export function confine(camera: PanZoom, cell: Size, picture: Size): PanZoom {
  const zoom = Math.min(MAX_ZOOM, Math.max(camera.zoom, Math.min(1, fittingZoom(cell, picture))))
  const along = (centre: number, side: keyof Size): number => {
    const half = Math.min(0.5, cell[side] / (2 * zoom * picture[side]))
    return Math.min(1 - half, Math.max(half, centre))
  }
  return { zoom, centre: [along(camera.centre[0], 'width'), along(camera.centre[1], 'height')] }
}

export function panned({ zoom, centre }: PanZoom, picture: Size, dx: number, dy: number): PanZoom {
  return { zoom, centre: [centre[0] - dx / (zoom * picture.width), centre[1] - dy / (zoom * picture.height)] }
}

/** Zooms while the point that is (dx, dy) from the pane's middle stays still. */
export function zoomed(camera: PanZoom, cell: Size, picture: Size, factor: number, dx = 0, dy = 0): PanZoom {
  const { zoom } = confine({ ...camera, zoom: camera.zoom * factor }, cell, picture)
  return panned({ ...panned(camera, picture, -dx, -dy), zoom }, picture, dx, dy)
}

/** The part of the picture, in its own pixels, that shows through `window`, which is a part of `cell`. */
export function cropOf({ zoom, centre }: PanZoom, picture: Size, cell: Rect, window: Rect): Rect {
  // Whole steps keep the picture's pixels on the display's, so that 100% is sharp.
  const left = Math.round(centre[0] * picture.width * zoom - cell.width / 2)
  const top = Math.round(centre[1] * picture.height * zoom - cell.height / 2)
  return {
    x: (left + window.x - cell.x) / zoom,
    y: (top + window.y - cell.y) / zoom,
    width: window.width / zoom,
    height: window.height / zoom,
  }
}
