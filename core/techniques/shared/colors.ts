/**
 * Grey, then the colours of Okabe and Ito, which stay apart under the common kinds of colour blindness. A lighter grey
 * would be their pink to a deuteranope. The techniques of one scene each take another.
 */
export const COLORS = {
  grey: '#6b7280',
  orange: '#e69f00',
  pink: '#cc79a7',
  green: '#009e73',
  sky: '#56b4e9',
  yellow: '#f0e442',
  vermilion: '#d55e00',
  blue: '#0072b2',
}
