import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { readUnityDocuments } from '../../../core/formats/levels/unity/documents.ts'
import { modelLoader } from '../../../main/import/level/unity/models.ts'
import { ProjectFiles } from '../../../main/import/level/unity/project-files.ts'
import { sourceLoader } from '../../../main/import/level/unity/sources.ts'
import { enabledComponent, readTree } from '../../../main/import/level/unity/tree.ts'
import { GuidIndex } from '../../../main/import/unity-guids.ts'
import { folderWith, type Files } from '../../support/fixtures.ts'
import {
  asset,
  document,
  gameObject,
  guidFor,
  instance,
  link,
  listOf,
  metaFor,
  nestedId,
  stripped,
  unityFile,
  unityRequest,
  vector,
} from '../../support/unity-scenes.ts'

async function treeOf(assets: Files) {
  const request = unityRequest(assets)
  const project = new ProjectFiles(request)
  const { objects } = await readTree(project, sourceLoader(project, modelLoader(project)))
  const places = Object.fromEntries(
    objects.map(({ name, worldFromObject }) => [name, [...worldFromObject].slice(12, 15)]),
  )
  return { objects, places, messages: request.notDrawn.findings('').map(({ message }) => message) }
}

const LAMP = unityFile(
  gameObject(10, 'Lamp', { Transform: { m_LocalPosition: vector(1, 0, 0) } }),
  gameObject(20, 'Bulb', {
    Transform: { m_Father: link(11), m_LocalPosition: vector(0, 2, 0) },
    Light: { m_Range: 5, m_Target: link(11) },
    MeshRenderer: { m_Materials: listOf([asset('a.mat', 1), asset('b.mat', 1)]) },
  }),
)
const BIG_ID = -8679921383154817045n
const STREET = unityFile(
  gameObject(30, 'Street'),
  instance(BIG_ID, 'Lamp.prefab', { parent: 31, changes: [[22, 'm_Range', 6]] }),
)

describe("Unity's YAML", () => {
  it('gives wrapped, quoted and nested values, with any line ends', () => {
    const text = unityFile(
      document('Thing', BIG_ID, {
        m_Text: "'It''s: two\n\n    lines\n\n'",
        m_Name: 'a long name that\n    was wrapped',
        m_Escaped: '"\\u6728"',
        m_Rows: '\n  - a: 1\n    b:\n    - {x: 1, y: -2.5e-1}\n  - a: 2',
        m_Mesh: asset('a', 4300000),
      }),
    )
    for (const end of ['\n', '\r\n']) {
      const [{ fileId, fields }] = readUnityDocuments(text.replaceAll('\n', end))
      expect(fileId).toBe(String(BIG_ID))
      expect(['m_Text', 'm_Name', 'm_Escaped'].map((key) => fields.field(key).text)).toEqual([
        "It's: two\nlines\n",
        'a long name that was wrapped',
        '木',
      ])
      expect(fields.at('m_Rows.Array.data[0].b.Array.data[0]').numbers('xyz', [0, 0, 7])).toEqual([1, -0.25, 7])
      expect(
        fields
          .at('m_Rows.Array.data[1]')
          .entries()
          .map(([key, value]) => [key, value.text]),
      ).toEqual([['a', '2']])
      expect(fields.field('a').exists).toBe(false)
      expect(fields.field('m_Mesh').reference).toEqual({ fileId: '4300000', guid: guidFor('a') })
    }
  })

  it.each([
    ['\0\0\0\0\0\0\0\x16 2022.3', /binary.*Asset Serialization to Force Text/],
    [`${LAMP}<<<<<<< HEAD\n`, `merge conflict at line ${LAMP.split('\n').length}`],
    [`${LAMP}--- !u!4 &`, `cut off or malformed at line ${LAMP.split('\n').length}`],
    ['', /empty/],
  ])('refuses a scene with the cause', async (scene, cause) => {
    await expect(treeOf({ 'Level.unity': scene })).rejects.toThrow(cause)
  })
})

describe('prefabs', () => {
  it('applies overrides through a variant and a nested prefab, to each instance alone', async () => {
    const inStreet = (id: number) => nestedId(BIG_ID, id)
    const inVariant = (id: number) => nestedId(77, inStreet(id))
    const { objects, messages } = await treeOf({
      'Lamp.prefab': LAMP,
      'Street.prefab': STREET,
      'Variant.prefab': unityFile(instance(77, 'Street.prefab', { changes: [[inStreet(11), 'm_LocalPosition.z', 3]] })),
      'Level.unity': unityFile(
        gameObject(100, 'Town', { Transform: { m_LocalScale: vector(2, 2, 2) } }),
        instance(1, 'Variant.prefab', {
          parent: 101,
          changes: [
            [inVariant(22), 'm_Range', 7],
            [inVariant(23), 'm_Materials.Array.size', 1],
            [inVariant(23), 'm_Materials.Array.data[0]', link(55)],
          ],
        }),
        instance(2, 'Street.prefab'),
      ),
    })
    expect(objects.map(({ name }) => name).join(' ')).toBe('Town Street Lamp Bulb Street Lamp Bulb')
    const bulbs = objects.filter(({ name }) => name === 'Bulb')
    expect(bulbs.map((bulb) => [...bulb.worldFromObject].slice(12, 15))).toEqual([
      [2, 4, 6],
      [1, 2, 0],
    ])
    expect(bulbs.map((bulb) => enabledComponent(bulb, 'Light')!.number('m_Range', 0))).toEqual([7, 6])
    for (const bulb of bulbs) expect(enabledComponent(bulb, 'Light')!.link('m_Target')).toBe(bulb.parent!.components[0])
    const materials = bulbs
      .map((bulb) => enabledComponent(bulb, 'MeshRenderer')!)
      .map((renderer) => renderer.itemPaths('m_Materials').map((path) => renderer.asset(path)))
    expect(materials).toMatchObject([
      [{ fileId: '55', referrer: expect.stringMatching(/Level.unity$/) }],
      [{ guid: guidFor('a.mat') }, { guid: guidFor('b.mat') }],
    ])
    expect(bulbs[0].prefab).toBe('Lamp.prefab')
    expect(messages).toEqual([])
  })

  it('reads overrides that are quoted, wrapped or followed by spaces', async () => {
    const changes: [number, string, string][] = [
      [10, "'m_Name'", 'a name that\n        was wrapped'],
      [20, 'm_IsActive', '0'],
    ]
    const level = unityFile(instance(1, 'Lamp.prefab', { changes })).replaceAll('\n', '  \n')
    const { objects } = await treeOf({ 'Lamp.prefab': LAMP, 'Level.unity': level })
    expect(objects.map(({ name }) => name)).toEqual(['a name that was wrapped'])
  })

  it('adds, removes and switches off objects and components', async () => {
    const { objects, places } = await treeOf({
      'Lamp.prefab': LAMP,
      'Level.unity': unityFile(
        instance(1, 'Lamp.prefab', { removedComponents: [22] }),
        stripped('Transform', 2, 1, 'Lamp.prefab', 21),
        stripped('GameObject', 3, 1, 'Lamp.prefab', 20),
        document('Rigidbody', 4, { m_GameObject: link(3) }),
        gameObject(50, 'Moth', { Transform: { m_Father: link(2), m_LocalPosition: vector(0, 0, 1) } }),
        instance(5, 'Lamp.prefab', { removedObjects: [20], changes: [[10, 'm_Name', 'Post']] }),
        instance(6, 'Lamp.prefab', { changes: [[10, 'm_IsActive', 0]] }),
      ),
    })
    expect(objects.map(({ name }) => name)).toEqual(['Lamp', 'Bulb', 'Moth', 'Post'])
    expect(objects[1].components.map(({ type }) => type).sort()).toEqual(['MeshRenderer', 'Rigidbody', 'Transform'])
    expect(places.Moth).toEqual([1, 2, 1])
  })

  it('opens the rest around a missing prefab and a stale override', async () => {
    const { places, messages } = await treeOf({
      'Lamp.prefab': LAMP,
      'Level.unity': unityFile(
        instance(1, 'Gone.prefab', { changes: [[9, 'm_LocalPosition.x', 4]] }),
        stripped('Transform', 2, 1, 'Gone.prefab', 9),
        instance(3, 'Lamp.prefab', { parent: 2, changes: [[999, 'm_Enabled', 0]] }),
      ),
    })
    expect(places.Bulb).toEqual([5, 2, 0])
    expect(messages).toEqual([
      expect.stringContaining(`1 missing file: a prefab of Level.unity (GUID ${guidFor('Gone.prefab')})`),
      expect.stringContaining('1 stale override: m_Enabled of Lamp.prefab'),
    ])
  })

  it('refuses prefabs that include themselves, or that double at every level', async () => {
    const level = { 'Level.unity': unityFile(instance(1, '0.prefab')) }
    const loop = { '0.prefab': unityFile(instance(1, '1.prefab')), '1.prefab': unityFile(instance(1, '0.prefab')) }
    await expect(treeOf({ ...level, ...loop })).rejects.toThrow(
      '0.prefab includes itself (0.prefab > 1.prefab > 0.prefab)',
    )
    const doubling = Array.from({ length: 40 }, (_, depth) => [
      `${depth}.prefab`,
      unityFile(gameObject(10, 'a'), ...[1, 2].map((id) => instance(id, `${depth + 1}.prefab`, { parent: 11 }))),
    ])
    await expect(treeOf({ ...level, ...Object.fromEntries(doubling) })).rejects.toThrow(
      /once its prefabs are expanded; the limit is 4,000,000/,
    )
    const many = (source: string) => unityFile(...Array.from({ length: 500 }, (_, id) => instance(id + 1, source)))
    await expect(
      treeOf({ 'Level.unity': many('0.prefab'), '0.prefab': many('Lamp.prefab'), 'Lamp.prefab': LAMP }),
    ).rejects.toThrow(/250,000 mesh renderers.*the limit is 200,000/)
  })
})

it('finds a GUID in Assets and in packages, among files of the kinds asked for that Unity sees', () => {
  const places = ['Assets/Deep/er', 'Packages/com.a', 'Library/PackageCache/com.b@1', 'Shared', 'Assets/Samples~']
  const root = folderWith({
    'Shared/package.json': '{}',
    'Packages/manifest.json': '{"dependencies": {"com.c": "file:../Shared"}}',
    ...Object.fromEntries(
      places.flatMap((place) => [
        [`${place}/a.MAT`, ''],
        [`${place}/a.MAT.meta`, metaFor(place)],
      ]),
    ),
  })()
  const index = GuidIndex.ofProject(root)
  expect(index.find(guidFor(places[0]), ['prefab'])).toBeUndefined()
  expect(places.map((place) => index.find(guidFor(place), ['mat']))).toEqual([
    ...places.slice(0, 4).map((place) => join(root, place, 'a.MAT')),
    undefined,
  ])
})
