/** What a game needs of its shadows that one still picture cannot show. */

export const NEEDS = ['light-moves', 'sprites-turn', 'objects-move'] as const

export type Need = (typeof NEEDS)[number]
