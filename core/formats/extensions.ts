/** File name extensions, without dots. Kept apart from the readers so that the open dialog loads none of them. */

export const IMAGE_EXTENSIONS = ['png', 'webp', 'jpg', 'jpeg', 'tga', 'psd', 'psb', 'ktx2']
export const IMAGE_KINDS = 'a PNG, WebP, JPEG, TGA, TIFF, PSD or KTX2 image'
export const DESCRIPTOR_EXTENSIONS = ['json', 'xml', 'atlas', 'pack', 'txt', 'plist', 'meta', 'tres']
export const SPRITE_ATLAS_EXTENSIONS = ['spriteatlas', 'spriteatlasv2']
export const ART_EXTENSIONS: string[] = [...IMAGE_EXTENSIONS, ...DESCRIPTOR_EXTENSIONS, ...SPRITE_ATLAS_EXTENSIONS]
export const MODEL_EXTENSIONS = ['gltf', 'glb', 'fbx', 'obj']
export const GODOT_SCENE_EXTENSIONS = ['tscn', 'scn']
export const LEVEL_EXTENSIONS: string[] = [...GODOT_SCENE_EXTENSIONS, 'unity', 'prefab']
export const SETTINGS_EXTENSIONS = ['asset', 'godot', 'ini', 'uproject']
/** With the files that a model names, which a browser must be given too. */
export const OPEN_EXTENSIONS: string[] = [
  ...ART_EXTENSIONS,
  ...MODEL_EXTENSIONS,
  ...LEVEL_EXTENSIONS,
  ...SETTINGS_EXTENSIONS,
  'bin',
  'import',
  'mtl',
  'shadowbench',
  'html',
]
