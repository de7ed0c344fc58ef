/** Godot 3 and 4 text resources: one AtlasTexture, or a SpriteFrames. */
import { InputError } from '../../base/errors.ts'
import type { Size } from '../../base/image.ts'
import { checkAtlasCount } from '../../base/limits.ts'
import { baseName, extensionOf, stemOf } from '../../base/names.ts'
import type { Frame } from '../../scene/atlas.ts'
import { listIn, numbersIn, textIn } from '../levels/godot/properties.ts'
import { readTextResource, type Section, type TextResourceFile } from '../levels/godot/text.ts'
import { ExternalResource, Resource, type Variant } from '../levels/godot/variant.ts'
import { NotAnAtlas, plainFrame, type AtlasDescriptor } from './descriptor.ts'
import { lineEndOf, widened, type Rewrite } from './rewrite.ts'
import { checkValues, countOf, endsInMidLine } from './text-limits.ts'

/** An AtlasTexture, or a whole image if it has no region and margin. */
interface GodotTexture {
  name: string
  path: string
  region: number[]
  margin: number[]
  section?: Section
}

const RESOURCE_TYPE = /^\s*\[gd_resource\b[^\]]*?\btype\s*=\s*"([^"]*)"/m
const HEAD_CHARACTERS = 4096
const NO_RECT = [0, 0, 0, 0]

function animationsOf({ properties }: Resource): { name: string; steps: Variant[] }[] {
  return listIn(properties, 'animations').map((animation) => {
    if (!(animation instanceof Map)) throw new InputError('the list of animations is malformed')
    // Godot 3 lists textures; Godot 4 wraps each with its duration.
    const steps = listIn(animation, 'frames').map((step) =>
      step instanceof Map ? (step.get('texture') ?? null) : step,
    )
    return { name: textIn(animation, 'name'), steps: steps.filter((step) => step !== null) }
  })
}

function texturesOf(
  { resource, sectionOf }: TextResourceFile,
  fileName: string,
): Required<Pick<AtlasDescriptor, 'animations' | 'related'>> & { textures: GodotTexture[] } {
  const atlasTexture = (name: string, texture: Variant): GodotTexture => {
    const properties = texture instanceof Resource ? texture.properties : new Map<string, Variant>()
    const atlas = properties.get('atlas')
    if (!(atlas instanceof ExternalResource)) throw new InputError(`"${name}" has no image file as its atlas`)
    const [region, margin] = ['region', 'margin'].map((key) => {
      const rect = numbersIn(properties, key, NO_RECT)
      if (rect === NO_RECT && properties.has(key)) throw new InputError(`the ${key} of "${name}" is not a rectangle`)
      return rect
    })
    return { name, path: atlas.path, region, margin, section: sectionOf.get(texture) }
  }

  const textures = resource.type === 'AtlasTexture' ? [atlasTexture(stemOf(fileName), resource)] : []
  const related: string[] = []
  const added = new Map<Variant, number | string>()
  const addStep = (step: Variant, name: string): number | string => {
    if (!(step instanceof ExternalResource)) return textures.push(atlasTexture(name, step)) - 1
    const { path } = step
    if (extensionOf(path) !== 'tres') {
      return textures.push({ name: stemOf(path), path, region: NO_RECT, margin: NO_RECT }) - 1
    }
    related.push(path)
    return stemOf(path)
  }
  const animations = new Map<string, (number | string)[]>()
  for (const { name, steps } of resource.type === 'SpriteFrames' ? animationsOf(resource) : []) {
    steps.forEach((step, index) => added.has(step) || added.set(step, addStep(step, `${name}_${index}`)))
    animations.set(
      name,
      steps.map((step) => added.get(step)!),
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
  const type = RESOURCE_TYPE.exec(text.slice(0, HEAD_CHARACTERS))?.[1]
  if (type && type !== 'AtlasTexture' && type !== 'SpriteFrames') {
    throw new NotAnAtlas(`this Godot resource is a ${type}; expected an AtlasTexture or a SpriteFrames`)
  }
  checkValues(text)
  checkAtlasCount('frames', countOf(/type="AtlasTexture"/g, text))
  checkAtlasCount('animation steps', countOf(/Resource\(/g, text.slice(text.lastIndexOf('[resource]'))))
  const { textures, animations, related } = texturesOf(readTextResource(text), fileName)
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
  const file = readTextResource(text)
  const { textures, related } = texturesOf(file, '')
  const files = new Map([
    ...[...pagesOf(textures)].map(([path, index]) => [path, pages[index].file] as const),
    ...related.map((path) => [path, baseName(path)] as const),
  ])
  const { sections } = file
  const bodies = new Map(sections.map((section, i) => [section, text.slice(section.bodyStart, sections[i + 1]?.start)]))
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
    const body = withRect(bodies.get(section)!, 'region', [x, y, width, height], lineEndOf(text))
    bodies.set(section, withRect(body, 'margin', [trim.x, trim.y, ...lost], lineEndOf(text)))
  })
  const written = sections.map((section) => {
    const heading = text.slice(section.start, section.bodyStart)
    const path = section.tag === 'ext_resource' ? files.get(textIn(section.attributes, 'path')) : undefined
    const own = path
      ? heading.replace(/\s+uid\s*=\s*"[^"]*"/, '').replace(/\bpath\s*=\s*"[^"]*"/, () => `path="${path}"`)
      : heading
    return own + bodies.get(section)!
  })
  return text.slice(0, sections[0].start) + written.join('')
}
