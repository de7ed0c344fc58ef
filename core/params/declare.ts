/** A parameter is declared once, with these. Validation, controls, `--set` and the reference all come from it. */
import { z } from 'zod'

export interface ParamMeta {
  title: string
  /** Help, in an artist's words. */
  description: string
  /** The panel of the window that holds its control. A technique's own parameters need none. */
  section?: 'Scene' | 'Shadow' | 'Light' | 'Motion' | 'Display' | 'Camera' | 'Quality' | 'Objects' | 'Phone'
  unit?: string
  step?: number
  /** The part of the range that a slider offers, where that is less than all. */
  slider?: [number, number]
  /** What null means, for a nullable parameter: "auto". */
  nullLabel?: string
}

export function param<Schema extends z.ZodType>(schema: Schema, meta: ParamMeta): Schema {
  return schema.meta({ ...meta })
}

/** Parameters under one name. Leaving the group out gives every default. */
export function group<Shape extends Record<string, z.ZodType>>(
  shape: Shape,
): z.ZodPrefault<z.ZodObject<Shape, z.core.$strict>> {
  return z.strictObject(shape).prefault({} as never)
}

export function color(): z.ZodString {
  return z.string().regex(/^#[0-9a-fA-F]{6}$/, 'expected a colour such as #336699')
}
