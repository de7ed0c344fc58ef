/** Wavefront OBJ: a flat list of objects, with the materials of its libraries. */
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import { mat4 } from 'gl-matrix'
import type { AssetNode, ModelAsset, ReadOptions } from '../asset.ts'
import { pointsLeftOut, surfacesLeftOut, type Note } from '../notes.ts'
import type { ModelFiles } from '../model-files.ts'
import { materialNotes, materialSource } from '../plain-material.ts'
import { trianglesIn, triangulated } from '../polygons.ts'
import { plainMaterial, readLibraries } from './mtl.ts'
import { parse } from './parse.ts'

export async function readObj(
  bytes: Buffer,
  files: ModelFiles,
  notes: Note[],
  options: ReadOptions,
): Promise<ModelAsset> {
  const parsed = parse(legacyHookDecode(bytes), notes, options)
  const names = new Set([...parsed.objects.values()].flatMap((byMaterial) => [...byMaterial.keys()]))
  const library = await readLibraries(parsed.libraries, [...names].filter(Boolean), files, notes)
  const used = [...names].map((name) => library.get(name) ?? plainMaterial(name || 'default'))
  const materials = new Map([...names].map((name, i) => [name, materialSource(used[i])]))
  const identity = mat4.create()
  const nodes = [...parsed.objects].map(([name, byMaterial]): AssetNode => {
    const submeshes = [...byMaterial].map(([material, faces]) => ({
      material: materials.get(material),
      triangles: trianglesIn(parsed.starts, faces),
      read: () => triangulated(parsed, faces),
    }))
    return {
      name,
      parent: -1,
      parentFromNode: identity,
      worldFromNode: identity,
      visible: true,
      isAnimated: false,
      isJoint: false,
      mesh: { name, submeshes, nodeFromMesh: [identity], isSkinned: false },
    }
  })
  const message = 'An OBJ file has no units or up axis, so it is taken to be in metres, with y up.'
  notes.push(
    { code: 'units-assumed', severity: 'info', message },
    ...pointsLeftOut([...parsed.withPointsOrLines]),
    ...surfacesLeftOut([...parsed.withSurfaces]),
    ...materialNotes(used),
  )
  return { nodes, worldFromFile: identity }
}
