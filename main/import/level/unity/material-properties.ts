/** The saved properties of a `.mat` file, over those of the material that it is a variant of. */
import { UnityValue } from '../../../../core/formats/levels/unity/value.ts'
import type { AssetReference } from './project-files.ts'

export class MaterialProperties {
  readonly keywords: Set<string>
  /** Floats, colours and textures, by name. */
  private readonly values: Map<string, { value: UnityValue; referrer: string }>

  constructor(
    readonly fields: UnityValue,
    readonly path: string,
    parent?: MaterialProperties,
  ) {
    const listed = fields.field('m_ValidKeywords').items()
    this.keywords = new Set([...listed.map(({ text }) => text), ...fields.field('m_ShaderKeywords').text.split(' ')])
    this.values = new Map(parent?.values)
    for (const [, group] of fields.field('m_SavedProperties').entries()) {
      for (const item of group.items()) {
        // Unity 5 wrote each as a pair.
        const name = item.at('first.name')
        const entries = name.exists ? [[name.text, item.field('second')] as const] : item.entries()
        for (const [key, value] of entries) this.values.set(key, { value, referrer: path })
      }
    }
  }

  get names(): string[] {
    return [...this.values.keys()]
  }

  value(name: string | undefined): UnityValue {
    return this.values.get(name ?? '')?.value ?? UnityValue.NONE
  }

  texture(name: string): AssetReference | undefined {
    const { reference } = this.value(name).field('m_Texture')
    return reference && { ...reference, referrer: this.values.get(name)!.referrer }
  }
}
