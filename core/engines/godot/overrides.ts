/** The feature overrides and defaults through which an Android phone reads project.godot. */
import { overridesOf, type GodotSection } from '../../formats/settings/godot-project.ts'
import { assumed, read, type Sourced } from '../shared/tier.ts'

/** The file leaves out what has its default. `mobile` is the default of the key's `.mobile` override, if it has one. */
export type Defaults = { desktop: string; mobile?: string }

/**
 * Reads a key as an Android phone does. Godot 4 takes the first feature override that applies, and Godot 3 the last. A
 * `.mobile` override that has its default value is left out of the file, and Godot defines it after reading the file.
 * So it wins over the plain key, and in Godot 3 over `.Android` too.
 */
export function onAndroid<const Value>(
  section: GodotSection,
  key: string,
  { desktop, mobile }: Defaults,
  convert: (key: string, text: string) => Value,
): Sourced<Value> {
  const { engine, values } = section
  const stock = mobile === undefined ? [] : [`${key}.mobile`]
  const overrides = [...new Set([...overridesOf(section, key), ...stock])]
  const name = overrides.at(engine === 'godot4' ? 0 : -1) ?? key
  const quoted = (each: string): string => `${each}=${values.get(each)}`
  if (values.has(name)) return read(convert(name, values.get(name)!), quoted(name))
  const beaten = [...overrides, key].find((each) => values.has(each))
  const remark = beaten ? `, which wins over ${quoted(beaten)} on phones` : ''
  return assumed(convert(key, mobile ?? desktop), `Godot's default for ${name}${remark}`)
}
