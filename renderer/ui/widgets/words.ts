/** `per-tile` reads as `Per tile`, and `astc4x4` as `ASTC 4×4`. */
export function wordsFor(choice: string | number): string {
  const text = String(choice)
  if (/^[a-z]+\d/.test(text)) return text.toUpperCase().replace(/(\d)X(\d)/, ' $1×$2')
  return text[0].toUpperCase() + text.slice(1).replaceAll('-', ' ')
}
