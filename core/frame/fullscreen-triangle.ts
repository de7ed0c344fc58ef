import type { Draw, Material, Mesh } from './pass.ts'

/** One triangle over a whole target. Its `position` is in clip space. */
const FULLSCREEN_TRIANGLE: Mesh = {
  attributes: { position: { size: 2, data: new Float32Array([-1, -1, 3, -1, -1, 3]) } },
  indices: new Uint16Array([0, 1, 2]),
}

/** Gives the fragment shader `vUv`, from 0 to 1 across the target. */
export { default as FULLSCREEN_VERTEX } from './fullscreen-triangle.vert.glsl?raw'

/** Runs a material on every pixel. */
export function fullscreenDraw(material: Material): Draw {
  return { material, mesh: FULLSCREEN_TRIANGLE, first: 0, count: 3 }
}
