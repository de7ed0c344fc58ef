/** Godot 3 and 4 text resources: one AtlasTexture, or a SpriteFrames. */
import { z } from 'zod'
import { InputError } from '../../base/errors.ts'
import type { Size } from '../../base/image.ts'
import { checkJsonShape } from '../../base/json.ts'
import { checkAtlasCount } from '../../base/limits.ts'
import { baseName, extensionOf, stemOf } from '../../base/names.ts'
import type { Frame } from '../../scene/atlas.ts'
import { list, NotAnAtlas, numbersIn, plainFrame, validated, type AtlasDescriptor } from './descriptor.ts'
import { lineEndOf, widened, type Rewrite } from './rewrite.ts'
import { checkTextCount, checkValues, countOf, endsInMidLine } from './text-limits.ts'

/** `[tag attributes]` and the lines up to the next. */
interface Section {
  tag: string
  /** The attributes as they are written. */
  header: string
  attributes: Map<string, string>
  body: string
}

/** An AtlasTexture, or a whole image if it has no region and margin. */
interface GodotTexture {
  name: string
  path: string
  region: number[]
  margin: number[]
  section?: Section
}

const SECTION_HEAD = /^[ \t]*\[(\w+)\b(.*)\][ \t]*$/m
const HEAD_CHARACTERS = 4096
const NO_RECT = [0, 0, 0, 0]
const REFERENCE = /(Ext|Sub)Resource\(\s*"?([^"()\s]+)"?\s*\)/g

// Godot 3 lists textures; Godot 4 wraps each with its duration.
const stepSchema = z.union([z.string().nullable(), z.object({ texture: z.string().nullable() })])
const animationsSchema = list(z.object({ name: z.string(), frames: list(stepSchema) }))

function texturesOf(
  sections: Section[],
  fileName: string,
): Required<Pick<AtlasDescriptor, 'animations' | 'related'>> & { textures: GodotTexture[] } {
  const type = sections[0]?.attributes.get('type')
  const resource = sections.find(({ tag }) => tag === 'resource')
  if (!resource) throw new InputError('there is no [resource] section; the file may be cut off')
  const byKey = new Map(sections.map((section) => [`${section.tag} ${section.attributes.get('id')}`, section]))
  const lookUp = (key: string): Section => {
    const section = byKey.get(key)
    if (!section) throw new InputError(`${key} is used but not defined`)
    return section
  }
  const atlasTexture = (name: string, section: Section): GodotTexture => {
    const atlas = property(section, 'atlas')
    const path = atlas && lookUp(atlas.replace(REFERENCE, keyOf)).attributes.get('path')
    if (!path) throw new InputError(`"${name}" has no image file as its atlas`)
    return { name, path, region: rectOf(section, 'region'), margin: rectOf(section, 'margin'), section }
  }

  const textures = type === 'AtlasTexture' ? [atlasTexture(stemOf(fileName), resource)] : []
  const related: string[] = []
  const steps = new Map<string, number | string>()
  const addStep = (key: string, name: string): number | string => {
    const section = lookUp(key)
    const path = section.attributes.get('path')
    if (!path) return textures.push(atlasTexture(name, section)) - 1
    if (extensionOf(path) !== 'tres') {
      return textures.push({ name: stemOf(path), path, region: NO_RECT, margin: NO_RECT }) - 1
    }
    related.push(path)
    return stemOf(path)
  }
  const animations = new Map<string, (number | string)[]>()
  for (const { name, keys } of type === 'SpriteFrames' ? animationsOf(resource) : []) {
    keys.forEach((key, index) => steps.has(key) || steps.set(key, addStep(key, `${name}_${index}`)))
    animations.set(
      name,
      keys.map((key) => steps.get(key)!),
    )
  }
  return { textures, animations, related }
}

/** Maps each image's path to its page index. */
function pagesOf(textures: GodotTexture[]): Map<string, number> {
  return new Map([...new Set(textures.map(({ path }) => path))].map((path, page) => [path, page]))
}

export function readGodot(text: string, fileName: string): AtlasDescriptor {
  // The type is read from the start of the file alone, since a folder of art may hold other resources of any size.
  const type = sectionsOf(text.slice(0, HEAD_CHARACTERS)).at(0)?.attributes.get('type')
  if (type && type !== 'AtlasTexture' && type !== 'SpriteFrames') {
    throw new NotAnAtlas(`this Godot resource is a ${type}; expected an AtlasTexture or a SpriteFrames`)
  }
  checkValues(text)
  checkTextCount('sections', countOf(/^[ \t]*\[\w/gm, text))
  checkAtlasCount('frames', countOf(/type="AtlasTexture"/g, text))
  checkAtlasCount('animation steps', countOf(/Resource\(/g, text.slice(text.lastIndexOf('[resource]'))))
  const { textures, animations, related } = texturesOf(sectionsOf(text), fileName)
  const pages = pagesOf(textures)
  return {
    format: 'godot-tres',
    pages: [...pages.keys()].map((file) => ({ file })),
    frames: (pageSizes) => textures.map((texture) => frameOf(texture, pages.get(texture.path)!, pageSizes)),
    animations,
    related,
    unfinished: type === 'AtlasTexture' && endsInMidLine(text),
  }
}

function sectionsOf(text: string): Section[] {
  const [, ...parts] = text.split(SECTION_HEAD)
  return Array.from({ length: parts.length / 3 }, (_, index) => {
    const [tag, header, body] = parts.slice(index * 3, index * 3 + 3)
    const pairs = [...header.matchAll(/\b(\w+)\s*=\s*(?:"([^"]*)"|(\S+))/g)]
    return { tag, header, body, attributes: new Map(pairs.map(([, key, quoted, bare]) => [key, quoted ?? bare])) }
  })
}

function keyOf(_reference: string, kind: string, id: string): string {
  return `${kind.toLowerCase()}_resource ${id}`
}

/** A value runs over as many lines as it needs, up to the next property or comment. */
function property({ body }: Section, key: string): string | undefined {
  const [, ...parts] = body.replace(/^[ \t]*;.*/gm, '').split(/^[ \t]*([\w/]+)[ \t]*=/m)
  const index = parts.findIndex((part, i) => i % 2 === 0 && part === key)
  return index < 0 ? undefined : parts[index + 1].trim()
}

function rectOf(section: Section, key: string): number[] {
  const value = property(section, key)
  return value === undefined ? NO_RECT : numbersIn(value.replace(/^Rect2i?\s*\((.*)\)$/s, '$1'), 4, key)
}

function animationsOf(resource: Section): { name: string; keys: string[] }[] {
  // The value is JSON but for its references and the & of a StringName.
  const json = (property(resource, 'animations') ?? '[]')
    .replace(REFERENCE, (reference, kind: string, id: string) => `"${keyOf(reference, kind, id)}"`)
    .replace(/(:\s*)&"/g, '$1"')
  checkJsonShape(json)
  let value: unknown
  try {
    value = JSON.parse(json)
  } catch {
    throw new InputError('the list of animations is cut off or malformed')
  }
  return validated(animationsSchema, value, 'animations').map(({ name, frames }) => ({
    name,
    keys: frames.flatMap((step) => (typeof step === 'string' ? step : (step?.texture ?? []))),
  }))
}

/** A side of 0 means the image's own. The margin's position is the trim, and its size is all that was trimmed. */
function frameOf({ name, region, margin }: GodotTexture, page: number, pageSizes: Size[]): Frame {
  const size = { width: region[2] || pageSizes[page].width, height: region[3] || pageSizes[page].height }
  return {
    ...plainFrame(name, page, size, region[0], region[1]),
    sourceSize: { width: size.width + margin[2], height: size.height + margin[3] },
    trim: { x: margin[0], y: margin[1] },
  }
}

function withRect(body: string, key: string, numbers: number[], lineEnd: string): string {
  const line = `${key} = Rect2(${numbers.join(', ')})`
  const old = new RegExp(String.raw`^[ \t]*${key}[ \t]*=[^)]*\)`, 'm')
  const end = body.trimEnd().length
  return old.test(body) ? body.replace(old, line) : body.slice(0, end) + lineEnd + line + body.slice(end)
}

/**
 * Godot clips a texture to its untrimmed size, so that size grows evenly on opposite sides. Paths are written relative
 * to the resource and without their UIDs, or the engine would go on loading the original files.
 */
export function rewriteGodot(text: string, { pages, moves, margin }: Rewrite): string {
  const sections = sectionsOf(text)
  const { textures, related } = texturesOf(sections, '')
  const files = new Map([
    ...[...pagesOf(textures)].map(([path, index]) => [path, pages[index].file] as const),
    ...related.map((path) => [path, baseName(path)] as const),
  ])
  textures.forEach(({ section, path }, index) => {
    const move = moves[index]
    if (!move) return
    const { x, y, width, height } = move.to.rect
    if (!section) {
      if (x === 0 && y === 0) return
      throw new InputError(`${baseName(path)} is used both whole and cut into regions, so it cannot be laid out again`)
    }
    const { sourceSize, trim } = widened(move.to, margin)
    const lost = [sourceSize.width - width, sourceSize.height - height]
    section.body = withRect(section.body, 'region', [x, y, width, height], lineEndOf(text))
    section.body = withRect(section.body, 'margin', [trim.x, trim.y, ...lost], lineEndOf(text))
  })
  const written = sections.map(({ tag, header, attributes, body }) => {
    const file = tag === 'ext_resource' ? files.get(attributes.get('path') ?? '') : undefined
    const own = file
      ? header.replace(/\s+uid\s*=\s*"[^"]*"/, '').replace(/\bpath\s*=\s*"[^"]*"/, () => `path="${file}"`)
      : header
    return `[${tag}${own}]${body}`
  })
  return text.split(SECTION_HEAD, 1)[0] + written.join('')
}
