import { isDepth } from '../render/memory.ts'
import type { Result } from '../run/run.ts'
import type { Size } from '../scene/image.ts'
import { API_NAMES, type Conditions } from './conditions.ts'
import type { GpuProfile } from './profile.ts'
import { whyNoShadowMaps } from './shadow-support.ts'

export type Work = Pick<Result, 'passes' | 'storages' | 'engine'>

/** Why a GPU cannot draw a frame at all, in plain words. */
export function whyUnsupported(
  { passes, storages, engine }: Work,
  profile: GpuProfile,
  { api }: Conditions,
): string | undefined {
  const { name, capabilities } = profile
  const { etc2, astc, maxTextureSize, apis } = capabilities
  if (api !== null && !apis.includes(api)) return `${name} has no ${API_NAMES[api]}.`
  const noMaps = storages.some(isDepth) ? whyNoShadowMaps(profile, engine) : undefined
  if (noMaps !== undefined) return noMaps
  if (!etc2 && storages.some(({ format }) => format === 'etc2')) return `${name} cannot sample ETC2 textures.`
  if (!astc && storages.some(({ format }) => format.startsWith('astc'))) return `${name} cannot sample ASTC textures.`

  const isTooLarge = ({ width, height }: Size): boolean => Math.max(width, height) > maxTextureSize
  const storage = storages.find(isTooLarge)
  const size = storage ?? passes.map(({ target }) => target).find(isTooLarge)
  if (!size) return undefined
  const kind = !storage ? 'render target' : isDepth(storage) ? 'shadow map' : 'texture'
  return `A ${size.width}×${size.height} ${kind} is too large for ${name}, whose limit is ${maxTextureSize} a side.`
}
