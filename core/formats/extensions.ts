/** File name extensions, without dots. Kept apart from the readers so that the open dialog loads none of them. */

export const IMAGE_EXTENSIONS = ['png', 'webp', 'jpg', 'jpeg', 'tga', 'psd', 'psb']
export const DESCRIPTOR_EXTENSIONS = ['json', 'xml', 'atlas', 'pack', 'txt', 'plist', 'meta', 'tres']
export const ART_EXTENSIONS: string[] = [...IMAGE_EXTENSIONS, ...DESCRIPTOR_EXTENSIONS]
