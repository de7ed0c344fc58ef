/** A small model in each format, with most of what its reader knows. */
import { importModel, type ImportedModel } from '../../../main/import/model/model.ts'
import { cluster, fbx, fbxOfRecords, geometry, layer, thing, type FbxForm, type FbxRecord } from '../../support/fbx.ts'
import { folderWith, picture, pngOf, type Files } from '../../support/fixtures.ts'
import { SQUARE } from '../../support/models.ts'

export const CORNERS = ['0 0 0', '1 0 0', '1 1 0', '0 0 0', '1 1 0', '0 1 0']
export const LEAF = picture('a.', 'bc')
/** An opacity map with no alpha, which is black in its first texel. */
export const HOLES = { ...LEAF, data: LEAF.data.map((_, i) => (i < 3 ? 0 : 255)) }

export const OBJ =
  'mtllib art/my card.mtl\no card\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 1\nusemtl leaf\nf 1/1 2/1 3/2 4/2\n'
export const MTL = 'newmtl leaf\n\tKd 0 0 0\n\tmap_Kd C:\\Users\\art\\maps\\leaf.png'

/** A skinned, textured square, a lamp and a camera. */
export function sampleFbx(form: FbxForm) {
  const file = ['RelativeFilename', ['maps\\leaf.png']] as [string, string[]]
  const texture = thing('Texture leaf', {}, [file], thing('Video leaf Clip', {}, [file, ['Content', [pngOf(LEAF)]]]))
  const bone = thing('Model bone LimbNode')
  const layers = [
    layer('Normal', 'AllSame', { Normals: [0, 0, 1] }),
    layer('UV', 'ByPolygonVertex', { UV: [0, 0, 1, 1], UVIndex: [0, 0, 1, 1] }),
    layer('Material', 'AllSame', { Materials: [0] }),
  ]
  const shape = geometry(SQUARE, [[0, 1, 2, 3]], layers, thing('Deformer skin Skin', {}, [], cluster(bone, { 2: 1 })))
  const material = thing('Material leaf', { Opacity: 1 }, [], ['DiffuseColor', texture])
  return fbx(form, [
    thing('Model лист Mesh', { 'Lcl Scaling': [1, 1, 1] }, [], shape, material),
    bone,
    thing('Model lamp Light', {}, [], thing('NodeAttribute lamp Light', { LightType: 2, OuterAngle: 50 })),
    thing('Model view Camera', {}, [], thing('NodeAttribute view Camera', { FieldOfView: 30 })),
  ])
}

/** FBX 6.1: a textured, animated square, whose third corner a blend shape puts in place, and a sun. */
export function oldFbx(form: 'text' | 'binary') {
  const property = (name: string, value: number): FbxRecord => [
    'Properties60',
    [],
    [['Property', [name, '', '', value]]],
  ]
  const channel = (name: string, child: FbxRecord): FbxRecord => ['Channel', [name], [child]]
  const mesh: FbxRecord[] = [
    property('lift', 50),
    ['Vertices', [0, 0, 0, 1, 0, 0, 1, 0.5, 0, 0, 1, 0]],
    ['PolygonVertexIndex', [0, 1, 2, -4]],
    ['LayerElementTexture', [0], [['TextureId', [0]]]],
    [
      'Shape',
      ['lift'],
      [
        ['Indexes', [2]],
        ['Vertices', [0, 1, 0]],
      ],
    ],
  ]
  const objects: FbxRecord[] = [
    ['Model', ['Model::card', 'Mesh'], mesh],
    ['Model', ['Model::sun', 'Light'], [property('LightType', 1)]],
    ['Material', ['Material::card', ''], []],
    ['Texture', ['Texture::card', ''], [['FileName', ['leaf.png']]]],
    ['GlobalSettings', [], [property('UnitScaleFactor', 100)]],
  ]
  const links = [
    'Model::card Model::Scene',
    'Model::sun Model::Scene',
    'Material::card Model::card',
    'Texture::card Model::card',
  ]
  const track: FbxRecord = [
    'Model',
    ['Model::card'],
    [channel('Transform', channel('T', channel('X', ['KeyCount', [2]])))],
  ]
  return fbxOfRecords(form, 6100, [
    ['FBXHeaderExtension', [], [['FBXVersion', [6100]]]],
    ['Objects', [], objects],
    ['Connections', [], links.map((link) => ['Connect', ['OO', ...link.split(' ')]])],
    ['Takes', [], [['Take', ['walk'], [track]]]],
  ])
}

/** Opens the first file. */
export const openModel = (files: Files) => importModel(folderWith(files)(Object.keys(files)[0]))
export const codesOf = ({ findings }: { findings: { code: string }[] }) => findings.map(({ code }) => code)
export const alphasOf = ({ model }: ImportedModel) => [...model.images[0].data].filter((_, i) => i % 4 === 3)
