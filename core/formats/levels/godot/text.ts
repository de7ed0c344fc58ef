/** Godot's text files: scenes (.tscn), resources (.tres), and settings (.import and project.godot). */
import { InputError } from '../../../base/errors.ts'
import { checkGodotCount } from './limits.ts'
import { idOf, ValueReader } from './text-values.ts'
import { ExternalResource, Resource, type NodeRecord, type ResourceFile, type Variant } from './variant.ts'

/** `[tag attributes]` and the properties under it. */
export interface Section {
  tag: string
  attributes: Map<string, Variant>
  properties: Map<string, Variant>
  /** Where its heading starts and ends in the text. */
  start: number
  bodyStart: number
}

export interface TextResourceFile extends ResourceFile {
  sections: Section[]
  /** The section that defines each resource. */
  sectionOf: Map<Variant, Section>
}

const TAG = /[^\s\]]+/y
const KEY = /[^=\r\n]+(?==)/y

/** Each section is given before the next is read, since a value may name a resource that an earlier one defines. */
function* sectionsIn(reader: ValueReader): Generator<Section> {
  // Godot starts each section on a line of its own, so too many are refused before any is read.
  for (let at = 0, count = 1; (at = reader.text.indexOf('\n[', at) + 1) > 0; count++) {
    checkGodotCount('sections', count, 'at least')
  }
  for (let count = 1; reader.peek() !== ''; count++) {
    checkGodotCount('sections', count, 'at least')
    const section: Section = { tag: '', attributes: new Map(), properties: new Map(), start: reader.at, bodyStart: 0 }
    if (reader.takes('[')) {
      reader.peek()
      section.tag = reader.match(TAG) ?? reader.expected('the name of a section')
      while (!reader.takes(']')) {
        const key = reader.word(']')
        reader.expect('=')
        section.attributes.set(key, reader.value())
      }
    }
    section.bodyStart = reader.at
    for (let next; (next = reader.peek()) !== '' && next !== '[';) {
      const key = next === '"' ? reader.string() : (reader.match(KEY)?.trimEnd() ?? reader.expected('key = value'))
      reader.expect('=')
      section.properties.set(key, reader.value())
    }
    yield section
  }
}

/** The keys of a .import file or of project.godot, by section. */
export type Config = Map<string, Map<string, Variant>>

export function readConfig(text: string): Config {
  return new Map(Array.from(sectionsIn(new ValueReader(text)), ({ tag, properties }) => [tag, properties]))
}

function nodeOf({ attributes, properties }: Section): NodeRecord {
  const [instance, index] = [attributes.get('instance'), idOf(attributes.get('index'))]
  const [id, parentIds] = [attributes.get('unique_id'), attributes.get('parent_id_path')]
  return {
    name: idOf(attributes.get('name')) ?? '',
    parent: idOf(attributes.get('parent')) ?? null,
    type: idOf(attributes.get('type')),
    instance: instance instanceof ExternalResource ? instance : undefined,
    index: index === undefined ? undefined : Number(index),
    id: typeof id === 'number' ? id : undefined,
    parentIds: parentIds instanceof Int32Array ? [...parentIds] : undefined,
    isPlaceholder: attributes.has('instance_placeholder'),
    properties,
  }
}

export function readTextResource(text: string): TextResourceFile {
  const defined = { ExtResource: new Map<string, ExternalResource>(), SubResource: new Map<string, Resource>() }
  const reader: ValueReader = new ValueReader(text, (kind, id) => defined[kind].get(id))
  if (reader.peek() === '') throw new InputError('the file is empty')
  if (!/^\[\s*gd_(scene|resource)\b/.test(text.slice(reader.at, reader.at + 64))) {
    reader.expected('[gd_scene] or [gd_resource]')
  }
  const sections: Section[] = []
  const sectionOf = new Map<Variant, Section>()
  const nodes: NodeRecord[] = []
  let resource: Resource | undefined
  for (const section of sectionsIn(reader)) {
    sections.push(section)
    const { tag, attributes, properties } = section
    const optional = (key: string): string | undefined => idOf(attributes.get(key))
    const required = (key: string): string => optional(key) ?? reader.fail(`[${tag}] has no ${key}`, section.start)
    if (tag === 'node') {
      if (nodes.length > 0) required('parent')
      nodes.push(nodeOf(section))
    } else if (tag === 'ext_resource') {
      const external = new ExternalResource(optional('type') ?? '', required('path'), optional('uid'))
      defined.ExtResource.set(required('id'), external)
      sectionOf.set(external, section)
    } else if (tag === 'sub_resource') {
      const embedded = new Resource(required('type'), properties)
      defined.SubResource.set(required('id'), embedded)
      sectionOf.set(embedded, section)
    } else if (tag === 'resource') {
      resource = new Resource(idOf(sections[0].attributes.get('type')) ?? '', properties)
      sectionOf.set(resource, section)
    }
  }
  const isScene = sections[0].tag === 'gd_scene'
  if (isScene && nodes.length > 0) resource = new Resource('PackedScene')
  if (!resource) throw new InputError(`there is no [${isScene ? 'node' : 'resource'}] section; the file may be cut off`)
  const format = Number(idOf(sections[0].attributes.get('format')) ?? 3)
  const uid = idOf(sections[0].attributes.get('uid'))
  return { resource, nodes, externals: [...defined.ExtResource.values()], uid, format, sections, sectionOf }
}
