/** Unity's files for 2D art, cut down to the fields that are read. */
export const guid = (digit: number) => String(digit).repeat(32)

const tab = (target: string, fields: string) =>
  `  - serializedVersion: 3\n    buildTarget: ${target}\n    ${fields.replaceAll('; ', '\n    ')}\n`

export interface MetaOptions {
  /** Name, fileID, and x, y, width and height from the bottom left. */
  slices?: [string, number, number, number, number, number][]
  mipmaps?: boolean
  filter?: number
  bleeds?: boolean
  /** Fields of the default tab and of Android's, with `; ` between them. */
  usual?: string
  android?: string
  more?: string
}

export function textureMeta(id: number, options: MetaOptions = {}): string {
  const { slices, mipmaps, filter = 1, bleeds, usual = 'textureCompression: 0', android, more = '' } = options
  const sprites = slices?.map(
    ([name, fileId, x, y, width, height]) =>
      `\n    - name: ${name}\n      rect: {x: ${x}, y: ${y}, width: ${width}, height: ${height}}\n      internalID: ${fileId}`,
  )
  return `fileFormatVersion: 2
guid: ${guid(id)}
TextureImporter:
  mipmaps:
    enableMipMap: ${Number(mipmaps === true)}
  textureSettings:
    filterMode: ${filter}
  spriteMode: ${slices ? 2 : 1}
  alphaIsTransparency: ${Number(bleeds === true)}
${more}  platformSettings:
${tab('DefaultTexturePlatform', usual)}${android ? tab('Android', android) : ''}  spriteSheet:
    sprites:${sprites?.join('') ?? ' []'}
  userData:
`
}

export const unityFile = (type: string, fields: string) => `%YAML 1.1\n--- !u!1 &1\n${type}:\n${fields}`

const ATLAS_SETTINGS = `textureSettings:
  filterMode: 0
  generateMipMaps: 1
platformSettings: []
packingSettings:
  padding: 4
  enableTightPacking: 1
`
const indented = (text: string, by: number) => text.replace(/^(?=.)/gm, ' '.repeat(by))

/** `packables` are pairs of a fileID and a GUID's digit. */
export function spriteAtlas(version: 1 | 2, stem: string, packables: number[][]): Record<string, string> {
  const list = `packables:\n${packables.map(([id, digit]) => `- {fileID: ${id}, guid: ${guid(digit)}, type: 3}\n`).join('')}`
  if (version === 1) {
    return {
      [`${stem}.spriteatlas`]: unityFile('SpriteAtlas', `  m_EditorData:\n${indented(ATLAS_SETTINGS + list, 4)}`),
    }
  }
  return {
    [`${stem}.spriteatlasv2`]: unityFile('SpriteAtlasAsset', `  m_ImporterData:\n${indented(list, 4)}`),
    [`${stem}.spriteatlasv2.meta`]: `fileFormatVersion: 2\nSpriteAtlasImporter:\n${indented(ATLAS_SETTINGS, 2)}`,
  }
}
