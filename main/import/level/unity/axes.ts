/** Unity's axes are left-handed. Ours are the same with z negated, so that its cameras and lights look down -z. */
import { mat4, type ReadonlyMat4 } from 'gl-matrix'
import type { Submesh } from '../../model/asset.ts'

export const MIRROR_X: ReadonlyMat4 = mat4.fromScaling([], [-1, 1, 1])
export const MIRROR_Z: ReadonlyMat4 = mat4.fromScaling([], [1, 1, -1])

export interface UnityMesh {
  /** Right-handed, in the order of a renderer's materials. */
  submeshes: Submesh[]
  /** Into the left-handed space of the object that shows it, so it mirrors. */
  objectFromMesh: ReadonlyMat4
  /** For a model's skin: the same, into the space of the bone with this name, or else of the model's root. */
  boneFromMesh?(bone?: string): ReadonlyMat4 | undefined
}
