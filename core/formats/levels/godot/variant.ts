/** Godot's values and resources, the same whether they were read from a text file or a binary one. */

/** A resource in another file, which is not loaded yet. */
export class ExternalResource {
  constructor(
    readonly type: string,
    /** `res://…`, or relative to the file that names it. */
    readonly path: string,
    /** `uid://…`, which still finds the file after it has moved. */
    readonly uid?: string,
  ) {}
}

/** A property that has its default value is left out of the file, and so is not among `properties`. */
export class Resource {
  constructor(
    readonly type: string,
    readonly properties = new Map<string, Variant>(),
  ) {}
}

/**
 * A vector, colour, rectangle, box, quaternion or transform is a plain array of its numbers, in the order of the text
 * format. A StringName or NodePath is a string. A packed array of vectors or colours is flat, and packed 64-bit
 * numbers are a Float64Array.
 */
export type Variant =
  | null
  | boolean
  | number
  | string
  | Uint8Array
  | Int32Array
  | Float32Array
  | Float64Array
  | Variant[]
  | Map<Variant, Variant>
  | Resource
  | ExternalResource

/** A node as one scene file states it: a new node, an instance of another scene, or overrides for an existing node. */
export interface NodeRecord {
  name: string
  /** The path of its parent from the scene's root, which is `.`. Null for the root itself. */
  parent: string | null
  /** Undefined for an instance or an override. */
  type?: string
  /** On the root, this is the scene that this one inherits. */
  instance?: ExternalResource
  /** Its place among its siblings, where that is not the end. */
  index?: number
  /** Since Godot 4.6, these still find a node that was renamed in its own scene. The parent has one for each scene. */
  id?: number
  parentIds?: number[]
  /** It stands for a scene that a script loads later. */
  isPlaceholder?: boolean
  properties: Map<string, Variant>
}

export interface ResourceFile {
  /** For a scene, this is a PackedScene with no properties. */
  resource: Resource
  /** In the file's order. Empty unless it is a scene. */
  nodes: NodeRecord[]
  /** Every other file that it names. */
  externals: ExternalResource[]
  /** Its own `uid://…`. */
  uid?: string
  /** Of a text file: 2 in Godot 3. Godot 4 writes 3, or 4 if the file has base64 arrays. */
  format?: number
}
