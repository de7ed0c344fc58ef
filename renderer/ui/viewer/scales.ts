/** The colours of the overdraw and difference views, for both their shader and their legends. */

/** Each step holds from its count of layers up to the next. Lightness rises throughout, so it reads without hue. */
export const OVERDRAW_STEPS = [
  { layers: 0, color: '#0b0b14' },
  { layers: 1, color: '#231a52' },
  { layers: 2, color: '#4b2381' },
  { layers: 3, color: '#782a85' },
  { layers: 4, color: '#a8357c' },
  { layers: 6, color: '#d44a63' },
  { layers: 8, color: '#f2744a' },
  { layers: 12, color: '#fca545' },
  { layers: 16, color: '#fbd463' },
  { layers: 24, color: '#fdfbc8' },
]

export const DIFFERENCE = {
  darker: '#4db2ff',
  lighter: '#ffa53d',
  /** The change in one channel, of 255, that shows at full strength. */
  fullLevels: 64,
}

/** From near to far, as core/forward/cascade-view.frag.glsl tints them. */
export const CASCADE_COLORS = ['#4080ff', '#33e666', '#ffd926', '#ff4d4d']
