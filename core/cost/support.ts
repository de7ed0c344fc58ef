import type { Size } from '../base/image.ts'
import { ENGINES } from '../engines/engines.ts'
import { isDepth } from '../frame/memory.ts'
import { API_NAMES, type Conditions } from '../params/conditions.ts'
import type { EngineId } from '../params/quality.ts'
import type { Result } from '../scene/result.ts'
import type { GpuProfile } from './profile.ts'

export type FrameWork = Pick<Result, 'passes' | 'storages' | 'engine'>

/** Undefined where the phone can draw them. */
export function whyNoShadowMaps(profile: GpuProfile, engine?: EngineId): string | undefined {
  if (!profile.capabilities.depthTextures) return `${profile.name} has no depth textures, which a shadow map needs.`
  return engine && ENGINES[engine].phones?.whyNoShadowMaps(profile)
}

/** Undefined where the GPU takes a texture of this size. */
export function whyTooLarge(
  { width, height }: Size,
  kind: string,
  { name, capabilities }: GpuProfile,
): string | undefined {
  const limit = capabilities.maxTextureSize
  if (Math.max(width, height) <= limit) return undefined
  return `A ${width}×${height} ${kind} is too large for ${name}, whose limit is ${limit} a side.`
}

/** Why a GPU cannot draw a frame at all, in plain words. */
export function whyUnsupported(
  { passes, storages, engine }: FrameWork,
  profile: GpuProfile,
  { api }: Conditions,
): string | undefined {
  const { name, capabilities } = profile
  const { etc2, astc, apis } = capabilities
  if (api !== null && !apis.includes(api)) return `${name} has no ${API_NAMES[api]}.`
  const noMaps = storages.some(isDepth) ? whyNoShadowMaps(profile, engine) : undefined
  if (noMaps !== undefined) return noMaps
  if (!etc2 && storages.some(({ format }) => format === 'etc2')) return `${name} cannot sample ETC2 textures.`
  if (!astc && storages.some(({ format }) => format.startsWith('astc'))) return `${name} cannot sample ASTC textures.`

  return [
    ...storages.map((storage) => whyTooLarge(storage, isDepth(storage) ? 'shadow map' : 'texture', profile)),
    ...passes.map(({ target }) => whyTooLarge(target, 'render target', profile)),
  ].find(Boolean)
}
