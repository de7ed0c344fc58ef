import { checkAtlasCount } from '../../base/limits.ts'
import { sumOf } from '../../base/lists.ts'
import { extensionOf } from '../../base/names.ts'
import { IMAGE_KINDS } from '../extensions.ts'
import { NotAnAtlas, type AtlasDescriptor } from './descriptor.ts'

/** Reads a descriptor of any format, told by its content. */
export async function readDescriptor(text: string, fileName: string): Promise<AtlasDescriptor> {
  const descriptor = await readByFormat(text, fileName)
  checkAtlasCount('images', descriptor.pages.length)
  checkAtlasCount('related sheets', descriptor.related?.length ?? 0)
  checkAtlasCount(
    'animation steps',
    sumOf(descriptor.animations?.values() ?? [], (steps) => steps.length),
  )
  return descriptor
}

/** Imports the readers lazily, so that only the parser of the detected format is loaded. */
async function readByFormat(text: string, fileName: string): Promise<AtlasDescriptor> {
  const start = text.trimStart().slice(0, 4096)
  if (/^\[gd_resource\b/m.test(start)) return (await import('./godot.ts')).readGodot(text, fileName)
  // JSON behind a comment is still meant as JSON, and its reader has the better message.
  if (start.startsWith('{') || (/"frames"\s*:\s*[[{]/.test(start) && extensionOf(fileName) === 'json')) {
    return (await import('./texture-packer.ts')).readTexturePacker(text)
  }
  if (start.startsWith('<')) {
    if (start.includes('<plist')) return (await import('./cocos.ts')).readCocos(text)
    if (start.includes('<TextureAtlas')) return (await import('./starling.ts')).readStarling(text)
    throw new NotAnAtlas('this XML is not an atlas, or it is cut off: it has no TextureAtlas or plist element')
  }
  if (/^(fileFormatVersion|TextureImporter):/m.test(start)) {
    return (await import('./unity.ts')).readUnityMeta(text, fileName)
  }
  if (/\.\w+[ \t]*[\r\n]/.test(start) && /^[ \t]*(filter|xy|bounds)[ \t]*:.*,/m.test(start)) {
    return (await import('./libgdx.ts')).readLibgdx(text)
  }
  if (start.startsWith('bplist')) {
    throw new NotAnAtlas('this is a binary property list; export it as XML, or run plutil -convert xml1 on it')
  }
  if (start.startsWith('[remap]')) throw new NotAnAtlas('these import settings describe no sprites; open the image')
  throw new NotAnAtlas(
    start === ''
      ? 'the file is empty'
      : `unknown format, or cut off; expected ${IMAGE_KINDS}, or an atlas descriptor from TexturePacker, ` +
          'Phaser, Aseprite, Animate, Starling, libGDX, Spine, cocos2d, Unity or Godot',
  )
}
