/**
 * Grey, then the Okabe-Ito palette, whose colours stay distinct under the common kinds of colour blindness. A lighter
 * grey would look like its pink to a deuteranope. No two techniques of one scene share a colour.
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
