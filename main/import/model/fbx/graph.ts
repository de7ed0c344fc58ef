/** An FBX file's objects, their properties, and the connections that make a scene of them. */
import { checkCount } from '../limits.ts'
import { animatedModels } from './animation.ts'
import { readBinary } from './binary.ts'
import { Fields, Properties, textOf } from './fields.ts'
import { fullName, type FbxObject } from './objects.ts'
import { damaged } from './records.ts'
import { readText } from './text.ts'
import { animatedInTakes, splitModels } from './version6.ts'

export interface FbxGraph {
  /** The models at the top of the scene are linked to this. */
  root: FbxObject
  objects: FbxObject[]
  /** The models that an animation moves, turns or scales. */
  animated: Set<FbxObject>
  creator: string
  settings: Properties
  propertiesOf: (object: FbxObject) => Properties
}

/**
 * Property templates by object type. Lights, cameras and bones share the type NodeAttribute, so their templates go by
 * name.
 */
function templatesOf(definitions: Fields): Map<string, Properties> {
  const templates = new Map<string, Properties>()
  for (const objectType of definitions.all('ObjectType')) {
    const type = textOf(objectType.values()[0])
    for (const template of new Fields(objectType.children()).all('PropertyTemplate')) {
      const key = type === 'NodeAttribute' ? textOf(template.values()[0]) : type
      templates.set(key, new Properties(new Fields(template.children())))
    }
  }
  return templates
}

export function readGraph(bytes: Buffer): FbxGraph {
  const { version, records } = readBinary(bytes) ?? readText(bytes)
  // Version 6 has no ids, and knows an object by its full name.
  const isOld = version < 7000
  const top = new Fields(records)
  const [listed, connections] = ['Objects', 'Connections'].map((name) => top.first(name)?.children())
  if (!listed || !connections) throw damaged()
  checkCount('nodes', listed.filter(({ name }) => name === 'Model').length)
  const objects = listed.map((record): FbxObject => {
    const values = record.values().map(textOf)
    const [label = '', subtype = ''] = values.slice(isOld ? 0 : 1)
    const name = fullName(label)
    const fields = (): Fields => new Fields(record.children())
    return {
      id: isOld ? name : values[0],
      type: record.name,
      subtype,
      name: name.replace(/^\w*::/, ''),
      fields,
      links: [],
    }
  })
  const rootId = isOld ? 'Model::Scene' : '0'
  const root: FbxObject = { id: rootId, type: 'Root', subtype: '', name: '', fields: () => new Fields(), links: [] }
  const byId = new Map([...objects, root].map((object) => [object.id, object]))
  for (const connection of connections) {
    const [kind, from = '', to = '', property] = connection.values().map(textOf)
    const [object, owner] = [from, to].map((id) => byId.get(isOld ? fullName(id) : id))
    if (object) owner?.links.push({ object, property: kind === 'OP' ? property : undefined })
  }
  const templates = templatesOf(top.below('Definitions'))
  const models = objects.filter(({ type }) => type === 'Model')
  if (isOld) splitModels(models)
  return {
    root,
    objects,
    animated: new Set(isOld ? animatedInTakes(models, top.below('Takes')) : animatedModels(models)),
    creator: top.below('FBXHeaderExtension').text('Creator'),
    settings: new Properties((isOld ? new Fields(listed) : top).below('GlobalSettings')),
    propertiesOf: ({ type, subtype, fields }) =>
      new Properties(fields(), templates.get(type === 'NodeAttribute' ? `Fbx${subtype}` : type)),
  }
}
