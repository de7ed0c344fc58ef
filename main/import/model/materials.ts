/** Reduces glTF materials to what decides a surface's colour, its cost and its shadow. */
import { TextureInfo, type Material, type Texture } from '@gltf-transform/core'
import type { EmissiveStrength, PBRSpecularGlossiness, Transform, Transmission } from '@gltf-transform/extensions'
import { perObject } from '../../../core/base/cache.ts'
import type { Rgb } from '../../../core/base/color.ts'
import { InputError } from '../../../core/base/errors.ts'
import type { Image } from '../../../core/base/image.ts'
import { someOf } from '../../../core/base/names.ts'
import type { Wrap } from '../../../core/frame/pass.ts'
import { transferOf, WORKING_MAX } from '../../../core/frame/texture.ts'
import type { ModelMaterial, ModelTexture } from '../../../core/scene/model.ts'
import type { Note } from './source.ts'

/** Which UVs a texture takes, and the 2×3 matrix, row by row, that it puts them through. */
export interface UvMapping {
  set: number
  matrix: number[]
}

/** A material's index, and the vertex attributes that it needs from the meshes that use it. */
export interface MaterialBinding {
  index: number
  uv?: UvMapping
  hasNormalMap: boolean
}

interface Slot {
  texture: Texture
  info: TextureInfo
}

const WRAPS: Record<number, Wrap> = {
  [TextureInfo.WrapMode.CLAMP_TO_EDGE]: 'clamp',
  [TextureInfo.WrapMode.MIRRORED_REPEAT]: 'mirror',
}
/** Clear glass would vanish without its reflections. */
const MIN_GLASS_OPACITY = 0.2

function slotOf(texture: Texture | null, info: TextureInfo | null): Slot | undefined {
  return texture && info ? { texture, info } : undefined
}

function specularGlossinessOf(material: Material): PBRSpecularGlossiness | null {
  return material.getExtension('KHR_materials_pbrSpecularGlossiness')
}

function isUnlit(material: Material): boolean {
  return material.getExtension('KHR_materials_unlit') !== null
}

export function slotsOf(material: Material): Partial<Record<'color' | 'normal' | 'emissive', Slot>> {
  const older = specularGlossinessOf(material)
  const color = older
    ? slotOf(older.getDiffuseTexture(), older.getDiffuseTextureInfo())
    : slotOf(material.getBaseColorTexture(), material.getBaseColorTextureInfo())
  if (isUnlit(material)) return { color }
  const glows = material.getEmissiveFactor().some((channel) => channel > 0)
  return {
    color,
    normal: slotOf(material.getNormalTexture(), material.getNormalTextureInfo()),
    emissive: glows ? slotOf(material.getEmissiveTexture(), material.getEmissiveTextureInfo()) : undefined,
  }
}

function mappingOf({ info }: Slot): UvMapping {
  const transform = info.getExtension<Transform>('KHR_texture_transform')
  const [[x, y], [across, down]] = [transform?.getOffset() ?? [0, 0], transform?.getScale() ?? [1, 1]]
  const angle = transform?.getRotation() ?? 0
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)]
  return {
    set: transform?.getTexCoord() ?? info.getTexCoord(),
    matrix: [cos * across, sin * down, x, -sin * across, cos * down, y],
  }
}

/** In linear light. */
const meanColor = perObject(({ data }: Image): Rgb => {
  const { decode } = transferOf(true)
  const sums: Rgb = [0, 0, 0]
  for (let i = 0; i < data.length; i += 4) for (let k = 0; k < 3; k++) sums[k] += decode[data[i + k]]
  return sums.map((sum) => sum / WORKING_MAX / (data.length / 4)) as Rgb
})

/** `decoded` lacks the images that could not be read. */
export function convertMaterials(
  used: Material[],
  decoded: Map<Texture, Image>,
  notes: Note[],
): { materials: ModelMaterial[]; images: Image[]; looks: Map<Material, MaterialBinding> } {
  const images = new Map<Image, number>()
  const looks = new Map<Material, MaterialBinding>()
  const remapped: string[] = []

  function textureOf(slot: Slot | undefined): ModelTexture | undefined {
    const image = slot && decoded.get(slot.texture)
    if (!image) return undefined
    if (!images.has(image)) images.set(image, images.size)
    return {
      image: images.get(image)!,
      wrap: [WRAPS[slot.info.getWrapS()] ?? 'repeat', WRAPS[slot.info.getWrapT()] ?? 'repeat'],
      nearest: slot.info.getMagFilter() === TextureInfo.MagFilter.NEAREST,
    }
  }

  const materials = used.map((material, index): ModelMaterial => {
    const name = String(material.getName() || `material ${index}`)
    const slots = slotsOf(material)
    const [texture, normalMap] = [textureOf(slots.color), textureOf(slots.normal)]
    const [uv, otherUv] = [texture && slots.color, normalMap && slots.normal].flatMap((slot) =>
      slot ? [mappingOf(slot)] : [],
    )
    if (otherUv && JSON.stringify(otherUv) !== JSON.stringify(uv)) remapped.push(name)
    looks.set(material, { index, uv, hasNormalMap: normalMap !== undefined })

    const [r, g, b, a] = specularGlossinessOf(material)?.getDiffuseFactor() ?? material.getBaseColorFactor()
    const transmission = material.getExtension<Transmission>('KHR_materials_transmission')?.getTransmissionFactor() ?? 0
    const mode = material.getAlphaMode()
    const strength = material.getExtension<EmissiveStrength>('KHR_materials_emissive_strength')?.getEmissiveStrength()
    // A few lit windows in a black map must not light up the whole house.
    const glowMap = slots.emissive && decoded.get(slots.emissive.texture)
    const glow = glowMap ? meanColor(glowMap) : Array<number>(3).fill(slots.emissive || isUnlit(material) ? 0 : 1)
    const result: ModelMaterial = {
      name,
      baseColor: [r, g, b, (mode === 'OPAQUE' ? 1 : a) * Math.max(MIN_GLASS_OPACITY, 1 - transmission)],
      texture,
      normalMap,
      emissive: glow.map((share, k) => share * material.getEmissiveFactor()[k] * (strength ?? 1)) as Rgb,
      alpha: mode === 'MASK' ? 'cutout' : mode === 'BLEND' || transmission > 0 ? 'blend' : 'opaque',
      cutoff: material.getAlphaCutoff(),
      doubleSided: Boolean(material.getDoubleSided()),
      unlit: isUnlit(material),
    }
    if (![...result.baseColor, ...result.emissive, result.cutoff, ...(uv?.matrix ?? [])].every(Number.isFinite)) {
      throw new InputError(`material "${name}" has a value that is not a number`)
    }
    return result
  })
  if (remapped.length > 0) {
    const message = `Normal maps follow the colour texture's UVs, and not their own, in ${someOf(remapped)}.`
    notes.push({ code: 'normal-map-uvs', severity: 'info', message })
  }
  return { materials, images: [...images.keys()], looks }
}
