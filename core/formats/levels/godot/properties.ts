/** Reads properties and dictionary entries. One that is left out, or is of the wrong kind, has its default value. */
import { linearFromSrgb, type Rgb } from '../../../base/color.ts'
import type { Variant } from './variant.ts'

export type Properties = ReadonlyMap<Variant, Variant>

export function numberIn(properties: Properties, key: string, fallback: number): number {
  const value = properties.get(key)
  return typeof value === 'number' && Number.isFinite(value) ? value : fallback
}

/** A whole number that Godot keeps at or above `least`, such as a count of segments. */
export function countIn(properties: Properties, key: string, fallback: number, least = 0): number {
  return Math.max(least, Math.trunc(numberIn(properties, key, fallback)))
}

export function flagIn(properties: Properties, key: string, fallback = false): boolean {
  const value = properties.get(key)
  return typeof value === 'boolean' || typeof value === 'number' ? Boolean(value) : fallback
}

export function textIn(properties: Properties, key: string, fallback = ''): string {
  const value = properties.get(key)
  return typeof value === 'string' ? value : fallback
}

/** A vector, colour, rectangle or transform, which has as many numbers as its default. */
export function numbersIn<Numbers extends number[]>(properties: Properties, key: string, fallback: Numbers): Numbers {
  const value = properties.get(key)
  const fits = Array.isArray(value) && value.length === fallback.length && value.every(Number.isFinite)
  return fits ? (value as Numbers) : fallback
}

/** Godot's colours are sRGB. This gives one in linear light, without its alpha. */
export function colorIn(properties: Properties, key: string, fallback: Rgb): Rgb {
  return numbersIn(properties, key, [...fallback, 1])
    .slice(0, 3)
    .map((value) => linearFromSrgb(Math.max(0, value))) as Rgb
}

export function listIn(properties: Properties, key: string): Variant[] {
  const value = properties.get(key)
  return Array.isArray(value) ? value : []
}

export function dictionaryIn(properties: Properties, key: string): Properties {
  const value = properties.get(key)
  return value instanceof Map ? value : new Map()
}

export function packedIn<Packed>(properties: Properties, key: string, Type: new (length: number) => Packed): Packed {
  const value = properties.get(key)
  return value instanceof Type ? value : new Type(0)
}
