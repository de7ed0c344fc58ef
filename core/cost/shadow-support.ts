/** Which phones can have shadow maps. Unity's own exceptions are those of its manual's page on light troubleshooting. */
import type { Engine } from '../params/quality.ts'
import type { GpuProfile } from './profile.ts'

function isUnity(engine?: Engine): boolean {
  return engine === 'unity-builtin' || engine === 'unity-urp'
}

function isWindowsPhone(device: string): boolean {
  return /\b(Lumia|Windows Phone)\b/i.test(device)
}

/** Unity shadows on these GPUs under Android, and not under Windows Phone. */
export function dependsOnSystem({ name }: GpuProfile, engine?: Engine): boolean {
  return isUnity(engine) && /\bAdreno\D*(225|305)\b/i.test(name)
}

export function windowsPhonesOf({ devices }: GpuProfile): string[] {
  return devices.filter(isWindowsPhone)
}

/** Undefined where the phone can draw them. */
export function whyNoShadowMaps(profile: GpuProfile, engine?: Engine): string | undefined {
  const { name, devices, capabilities } = profile
  if (!capabilities.depthTextures) return `${name} has no depth textures, which a shadow map needs.`
  if (isUnity(engine) && devices.includes('iPhone 4')) return 'Unity has no real-time shadows on the iPhone 4.'
  if (dependsOnSystem(profile, engine) && devices.length > 0 && devices.every(isWindowsPhone)) {
    return `Unity has no real-time shadows on ${name} under Windows Phone.`
  }
  return undefined
}
