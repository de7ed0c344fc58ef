/** The most that one import may hold. docs/inputs.md states the same figures. */
export const LIMITS = {
  sideTexels: 8192,
  totalTexels: 2 * 8192 * 8192,
  totalBytes: 2 ** 30,
  descriptorBytes: 16 * 2 ** 20,
  frames: 50_000,
  looseImages: 5000,
  folderEntries: 20_000,
  settingsBytes: 2 * 2 ** 20,
  tiers: 256,
}
