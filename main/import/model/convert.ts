/** FBX and OBJ, by way of Assimp, which writes them as GLB. */
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import { InputError } from '../../../core/errors.ts'
import { extensionOf, someOf } from '../../../core/formats/names.ts'
import type { Image } from '../../../core/scene/image.ts'
import type { Model } from '../../../core/scene/model.ts'
import { toGlb } from '../codecs/assimp.ts'
import type { InputFile } from '../files.ts'
import { checkFbx, worldFromFbx } from './fbx.ts'
import type { Resources } from './resources.ts'
import { openGltf, type Note, type Source } from './source.ts'

/** Assimp drops a line that is indented, and a last line that has no end. */
function textOf(bytes: Buffer): string {
  return `${legacyHookDecode(bytes)
    .replace(/\r\n?/g, '\n')
    .replace(/^[ \t]+|(?<![ \t])[ \t]+$/gm, '')}\n`
}

/** All of an OBJ's material libraries as one. A line may name several, or one with spaces in its name. */
async function librariesOf(obj: string, resources: Resources, notes: Note[]): Promise<string> {
  let text = ''
  for (const line of new Set(Array.from(obj.matchAll(/^mtllib\s+(.+)/gm), (match) => match[1]))) {
    for (const name of line.replaceAll('"', '').split(/(?<=\.mtl)\s+/i)) {
      try {
        const file = await resources.read([name])
        resources.searchBeside(file)
        text += textOf(file.bytes)
      } catch (error) {
        if (!(error instanceof InputError)) throw error
        notes.push({
          code: 'materials-missing',
          severity: 'warning',
          message: `Its materials are drawn plain and opaque: ${error.message}.`,
          fix: { text: 'Open the model together with its .mtl file and its images.' },
        })
      }
    }
  }
  return text
}

async function convertObj(bytes: Buffer, resources: Resources, notes: Note[]): Promise<Source> {
  const obj = textOf(bytes)
  if (!/^f\s/m.test(obj)) throw new InputError('it has no faces')
  // Assimp passes over a short vertex, which renumbers all that follow.
  const short = /^[vf]([ \t]+[^\s\\]+){0,2}$/m.exec(obj)
  if (short)
    throw new InputError(`line ${obj.slice(0, short.index).split('\n').length} is cut off: it needs three values`)
  // Assimp refuses the whole model if its library is empty.
  const library = Buffer.from(`# Materials\n${await librariesOf(obj, resources, notes)}`)
  const named = `mtllib all.mtl\n${obj.replace(/^mtllib\s.*/gm, '')}`
  const glb = await toGlb('model.obj', Buffer.from(named), () => library)
  if (!glb) throw new InputError('a line is cut off or malformed, or a face names a vertex that is not there')
  const message = 'An OBJ file has no units or up axis, so it is taken to be in metres, with y up.'
  notes.push({ code: 'units-assumed', severity: 'info', message })
  return openGltf(glb)
}

async function convertFbx(bytes: Buffer, notes: Note[]): Promise<Source> {
  checkFbx(bytes, notes)
  const glb = await toGlb('model.fbx', bytes, () => undefined)
  if (!glb) throw new InputError('the FBX data is cut off or damaged, or holds no mesh')
  const source = openGltf(glb)
  const { nodes = [], scenes = [], meshes = [] } = source.json
  for (const scene of scenes) scene.nodes = [nodes.push({ matrix: worldFromFbx(bytes), children: scene.nodes }) - 1]
  // Assimp gives every blend shape its full weight.
  for (const mesh of meshes) delete mesh.weights
  return source
}

export async function convert({ name, bytes }: InputFile, resources: Resources, notes: Note[]): Promise<Source> {
  return extensionOf(name) === 'obj' ? convertObj(bytes, resources, notes) : convertFbx(bytes, notes)
}

function hasHoles({ data }: Image): boolean {
  let holes = 0
  for (let i = 3; i < data.length; i += 4) if (data[i] < 128) holes++
  return holes > 0 && holes < data.length / 4
}

/** In both formats a texture takes the place of the colour, and nothing says whether its alpha cuts holes. */
export function settleMaterials({ materials, images }: Model, notes: Note[]): void {
  const holed = images.map(hasHoles)
  const cutouts: string[] = []
  for (const material of materials) {
    if (!material.texture) continue
    material.baseColor.fill(1, 0, 3)
    if (material.alpha !== 'opaque' || !holed[material.texture.image]) continue
    material.alpha = 'cutout'
    cutouts.push(material.name)
  }
  if (cutouts.length === 0) return
  const message = `The file has no alpha modes. Materials whose texture has holes are taken as cutouts: ${someOf(cutouts)}.`
  notes.push({ code: 'cutout-assumed', severity: 'info', message })
}
