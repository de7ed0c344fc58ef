/**
 * A rasteriser snaps each vertex to a subpixel grid, as coarse as a sixteenth of a pixel, without adjusting its UVs.
 * Two meshes of one sprite therefore differ by several colour levels at its edges. Snapping the vertices beforehand,
 * and computing UVs for the snapped positions, avoids that.
 */
const STEPS_PER_PIXEL = 16

/** An upper bound on how far `onGrid` moves a vertex. */
export const GRID_SLACK_PX = 0.1

/**
 * Snaps to the grid, but never onto or across a pixel centre, so that an axis-aligned edge covers the same pixels as
 * before.
 */
export function onGrid(px: number): number {
  const nearest = Math.round(px * STEPS_PER_PIXEL) / STEPS_PER_PIXEL
  return nearest - Math.floor(nearest) === 0.5 ? nearest + Math.sign(px - nearest) / STEPS_PER_PIXEL : nearest
}
