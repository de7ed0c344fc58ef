/**
 * A GPU moves each vertex to a grid, as coarse as sixteenths of a pixel, and drags the UVs along, so two meshes of one
 * sprite differ by several levels at its edges. A vertex that is already on the grid, with the UVs of that place, does not.
 */
const STEPS_PER_PIXEL = 16

/** More than `onGrid` moves a vertex. */
export const GRID_SLACK_PX = 0.1

/** Never onto or past the middle of a pixel, so an upright edge covers exactly the pixels that it did. */
export function onGrid(px: number): number {
  const nearest = Math.round(px * STEPS_PER_PIXEL) / STEPS_PER_PIXEL
  return nearest - Math.floor(nearest) === 0.5 ? nearest + Math.sign(px - nearest) / STEPS_PER_PIXEL : nearest
}
