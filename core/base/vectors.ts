export type Vec2 = [number, number]

export type Vec3 = [number, number, number]

/** In radians. Points on a spiral that are this angle apart never line up, so they fill a disc evenly. */
export const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5))
