/** How each engine must import a texture for the picture to be the previewed one. */
import type { ExportTarget } from '../../engines/shared/target.ts'
import type { ViewParams } from '../../params/view.ts'

export interface TextureNeeds {
  /** `as-is` sprites are read with whatever colour lies under zero alpha, and so is a `mask`. */
  use: 'sprites' | 'as-is' | 'mask'
  view: ViewParams
  filter: string
}

const MASK_SPACE = 'On, for the art. It leaves alpha alone; a mask in a texture of its own needs it off'

function onOff(isOn: boolean): string {
  return isOn ? 'On' : 'Off'
}

/** Colour that is spread under transparent texels is what keeps straight alpha from fringing when it is filtered. */
export function textureSettings(target: ExportTarget, { use, view, filter }: TextureNeeds): string[][] {
  const { mipmaps } = view.texture
  const [isMask, spreads, blendsLevels] = [use === 'mask', use === 'sprites', filter === 'trilinear' && mipmaps]
  const spriteOnly = (...rows: string[][]): string[][] => (isMask ? [] : rows)
  const unity = [
    ['Texture Type', isMask ? 'Default' : 'Sprite (2D and UI)'],
    ['sRGB', isMask ? MASK_SPACE : 'On'],
    ['Alpha Is Transparency', onOff(spreads)],
    ['Generate Mipmaps', onOff(mipmaps)],
    ['Filter Mode', blendsLevels ? 'Trilinear' : 'Bilinear'],
    ['Wrap Mode', 'Clamp'],
    ...spriteOnly(['Mesh Type', 'Full Rect'], ['Sprite Atlas', 'Tight Packing off; the same mipmaps and filter']),
  ]
  const godot = [
    ['Process > Fix Alpha Border', onOff(spreads)],
    ['Process > Premult Alpha', 'Off'],
  ]
  const levelFilter = `LINEAR_MIPMAP_${blendsLevels ? 'LINEAR' : 'NEAREST'}`
  const rows: Record<ExportTarget, string[][]> = {
    'unity-urp': unity,
    'unity-builtin': unity,
    godot3: [...godot, ['Flags > Mipmaps', onOff(mipmaps)], ['Flags > Filter', 'On'], ['Flags > Repeat', 'Disabled']],
    godot4: [
      ...godot,
      ['Mipmaps > Generate', onOff(mipmaps)],
      ...spriteOnly(['Texture > Filter, on the node', mipmaps ? 'Linear Mipmap' : 'Linear']),
    ],
    unreal: [
      ['sRGB', isMask ? MASK_SPACE : 'On'],
      ['Mip Gen Settings', mipmaps ? 'SimpleAverage' : 'NoMipmaps'],
      ['Filter', blendsLevels ? 'Tri-linear' : 'Bi-linear'],
      ['Tiling', 'Clamp'],
      ['Never Stream', 'On'],
      ['PNG Infill, in the texture import settings', spreads ? 'Always' : 'Never'],
      ...spriteOnly(['Render Geometry Type, on the sprite', 'Source Bounding Box']),
    ],
    glsl: [
      ['Format', view.colorSpace === 'linear' ? 'sRGB with alpha, drawn into an sRGB target' : 'RGBA'],
      ['Alpha', spreads ? 'Straight, with colour spread under transparent texels' : 'Straight, exactly as in the file'],
      ['Minification', mipmaps ? levelFilter : 'LINEAR'],
      ['Wrap', 'CLAMP_TO_EDGE, with the top row at v = 0'],
    ],
  }
  const compression = isMask ? [['Compression', 'None, or a format with alpha; not ETC1']] : []
  return [['Setting', 'Value'], ...rows[target], ...compression]
}
