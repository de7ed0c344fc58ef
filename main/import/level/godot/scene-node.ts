/** A Godot scene as the engine holds it once its instances are expanded and their overrides applied. */
import type { Resource, Variant } from '../../../../core/formats/levels/godot/variant.ts'

/** The instances of a scene share the nodes that they do not override, so a node is never changed once it is made. */
export interface SceneNode {
  name: string
  type: string
  properties: Map<string, Variant>
  children: SceneNode[]
  /** Unique within the scene that made it. */
  id?: number
  /** The file name of the scene or model that it is the root of an instance of. */
  instanceOf?: string
  /** An animation in its model file moves it. */
  isAnimated?: boolean
}

/**
 * Resolves a property to a resource, reading its file if need be. Equal references give the same object. It gives
 * undefined for an empty value, and for a file that is missing or unreadable, which it reports itself.
 */
export type LoadResource = (value: Variant | undefined) => Promise<Resource | undefined>
