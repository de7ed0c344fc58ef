/** The objects that an FBX scene is made of. */
import type { Fields } from './fields.ts'

export interface FbxObject {
  id: string
  /** Model, Geometry, Material and so on. */
  type: string
  /** Mesh, Light, Skin and so on. */
  subtype: string
  name: string
  fields: () => Fields
  /** What is connected to it, in the file's order. A link may go to one of its properties. */
  links: { object: FbxObject; property?: string }[]
}

export function linked({ links }: FbxObject, type: string, subtype?: string): FbxObject[] {
  const objects: FbxObject[] = []
  for (const { object, property } of links) {
    if (property === undefined && object.type === type && object.subtype === (subtype ?? object.subtype))
      objects.push(object)
  }
  return objects
}

/** `Model::Cube` in text, and `Cube\0\x01Model` in binary. This gives the text's form of both. */
export function fullName(written: string): string {
  return written.split('\0\x01').reverse().join('::')
}
