/** Fields that both of Unity's pipelines have, as values of a tier. */
import { choiceOf, entriesLike, numberOf } from '../../formats/settings/engine-file.ts'
import type { UnityObject } from '../../formats/settings/unity-asset.ts'
import type { Quality } from '../../params/quality.ts'
import { splitsOf, type Engine } from '../shared/engine.ts'
import {
  assumed,
  MAX_DISTANCE_METRES,
  MAX_PIXEL_LIGHTS,
  read,
  type Sourced,
  type SourcedQuality,
} from '../shared/tier.ts'

export function shadowFields({ fields }: UnityObject): Record<string, string> {
  return entriesLike(/shadow|cascade/i, fields)
}

export function quotedFields({ fields }: UnityObject, ...keys: string[]): string {
  return keys.map((key) => `${key}: ${fields.get(key)}`).join(', ')
}

/** Reads and converts a field. Its raw key and value become the note that says where it came from. */
export function readField<const Value>(
  object: UnityObject,
  key: string,
  convert: (key: string, text: string | undefined) => Value,
): Sourced<Value> {
  return read(convert(key, object.fields.get(key)), quotedFields(object, key))
}

export function switchAt(object: UnityObject, key: string): Sourced<boolean> {
  return readField(object, key, (_, text) => choiceOf(key, text, [false, true]))
}

/** Reads a field that older versions of Unity do not have. */
export function fieldOr<Value>(
  stock: Value,
  object: UnityObject,
  key: string,
  convert: (key: string, text: string | undefined) => Value,
): Sourced<Value> {
  return object.fields.has(key) ? readField(object, key, convert) : assumed(stock, `there is no ${key}`)
}

export function distanceAt(object: UnityObject, key: string): Sourced<number> {
  return readField(object, key, (_, text) =>
    Math.min(text === 'Infinity' ? Infinity : numberOf(key, text), MAX_DISTANCE_METRES),
  )
}

export function pixelLightsOf(count: number, note: string): Sourced<number> {
  if (count <= MAX_PIXEL_LIGHTS) return read(count, note)
  return assumed(MAX_PIXEL_LIGHTS, `${note}; no more than ${MAX_PIXEL_LIGHTS} are drawn on one object`)
}

/** `key` holds a number for two cascades and a vector for more. Files from before it was stored lack it. */
export function splitsAt(
  object: UnityObject,
  key: string,
  engine: Engine,
  cascades: Quality['cascades'],
): SourcedQuality['splits'] {
  const padded = ([x, y = 1, z = 1]: number[]): [number, number, number] => [x, y, z]
  if (cascades === 1) return read(null, 'one cascade has no splits')
  const stock = splitsOf(engine, { cascades, splits: null })
  if (!object.fields.has(key)) return assumed(padded(stock), `there is no ${key}, so Unity's default`)
  const { fields } = object.child(key)
  const texts = cascades === 2 ? [object.fields.get(key)] : ['x', 'y', 'z'].map((axis) => fields.get(axis))
  const shares = texts.slice(0, cascades - 1).map((text) => numberOf(key, text, { max: 1 }))
  return read(padded(shares), quotedFields(object, key))
}
