/** Unity's exceptions, from its manual's page on light troubleshooting. */
import type { PhoneRules } from '../shared/engine.ts'

function isWindowsPhone(device: string): boolean {
  return /\b(Lumia|Windows Phone)\b/i.test(device)
}

/** Unity shadows on these GPUs under Android, and not under Windows Phone. */
const DEPENDS_ON_SYSTEM = /\bAdreno\D*(225|305)\b/i

export const UNITY_PHONES: PhoneRules = {
  whyNoShadowMaps({ name, devices }) {
    if (devices.includes('iPhone 4')) return 'Unity has no real-time shadows on the iPhone 4.'
    if (DEPENDS_ON_SYSTEM.test(name) && devices.length > 0 && devices.every(isWindowsPhone)) {
      return `Unity has no real-time shadows on ${name} under Windows Phone.`
    }
    return undefined
  },
  systemCaveat({ name, devices }) {
    if (!DEPENDS_ON_SYSTEM.test(name)) return undefined
    const device = devices.find(isWindowsPhone)
    return `${name} has shadows under Android, but not under Windows Phone${device ? `, as on the ${device}` : ''}.`
  },
}
