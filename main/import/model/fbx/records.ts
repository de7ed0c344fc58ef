/**
 * The tree of records that an FBX file is, in its binary and its text form. Everything in a record is read only when
 * asked for: animation is most of many files, depth needs no recursion, and what is not used cannot be called damage.
 */
import { InputError } from '../../../../core/base/errors.ts'

export type Numbers = Float64Array | Float32Array | Int32Array

export interface FbxArray {
  length: number
  read: () => Numbers
}

/** A 64-bit integer is a string, since ids use all of its digits. */
export type FbxValue = string | number | Buffer

export interface FbxRecord {
  name: string
  values(): FbxValue[]
  /** Its values as an array of numbers. Before version 7 there was no type for arrays, only long lists of values. */
  array(): FbxArray
  children(): FbxRecord[]
}

export interface FbxFile {
  /** 7400 for version 7.4. */
  version: number
  records: FbxRecord[]
}

const OLDEST_VERSION = 6000

export function damaged(): InputError {
  return new InputError('the FBX data is cut off or damaged')
}

export function checkVersion(version: number): void {
  if (version < OLDEST_VERSION) throw new InputError(`this is FBX ${version / 1000}; export it as FBX 2006 or later`)
}
