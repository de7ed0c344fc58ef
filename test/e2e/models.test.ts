import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { unpack } from '../../core/base/packed-buffers.ts'
import { PIECE_BYTES, type OpenedProject, type ProjectMessage } from '../../core/features/api/messages.ts'
import { command, serveWindow } from '../support/app.ts'
import { shadowbench } from '../support/command.ts'
import { fbx, geometry, thing } from '../support/fbx.ts'
import { folderWith } from '../support/fixtures.ts'
import { cornersOf, glb, gltfParts, square, SQUARE_UVS, view, zeros } from '../support/models.ts'

/** Its vertices fill several pieces. */
const LONG = glb({
  meshes: [{ primitives: [{ attributes: { POSITION: zeros(1_500_000) } }] }],
})

async function windowApi() {
  const { url, stop } = await serveWindow()
  onTestFinished(() => void stop())
  const get = (path: string) => fetch(new URL(`api/${path}`, url))
  const post = (path: string, body: object = {}) => {
    const json = { body: JSON.stringify(body), headers: { 'content-type': 'application/json' } }
    return fetch(new URL(`api/${path}`, url), { method: 'POST', ...(body instanceof FormData ? { body } : json) })
  }
  async function projectOf(response: Response) {
    const { id, text, byteLength } = (await response.json()) as ProjectMessage
    const bytes = new Uint8Array(byteLength)
    for (let at = 0; at < byteLength; at += PIECE_BYTES) {
      bytes.set(new Uint8Array(await (await get(`arrays/${id}/${at / PIECE_BYTES}`)).arrayBuffer()), at)
    }
    return unpack<OpenedProject>(text, bytes.buffer)
  }
  return { get, post, projectOf }
}

test('the bundle carries its FBX reader and its transcoder', async () => {
  const ktx2 = readFileSync(new URL('../fixtures/images/etc1s.ktx2', import.meta.url))
  const at = folderWith({
    'sail.fbx': fbx('binary', [thing('Model sail Mesh', {}, [], geometry([0, 0, 0, 1, 0, 0, 0, 0, 3], [[0, 1, 2]]))]),
    'card.glb': glb({
      meshes: [{ primitives: [square({ TEXCOORD_0: SQUARE_UVS }, { material: 0 })] }],
      materials: [
        { name: 'leaf', pbrMetallicRoughness: { baseColorTexture: { index: 0 } }, normalTexture: { index: 0 } },
      ],
      textures: [{ source: 0 }],
      images: [{ bufferView: view(ktx2) }],
    }),
    'broken.glb': glb().subarray(0, 60),
  })
  expect((await shadowbench(['inspect', at('sail.fbx'), '--json'])).json()).toMatchObject({
    triangles: 1,
    size: [1, 0, 3].map((metres) => expect.closeTo(metres)),
  })
  expect((await shadowbench(['inspect', at('card.glb')])).stdout).toMatch(
    /2 triangles[^]*leaf +opaque +16×8 texture, normal map/,
  )
  expect(await shadowbench(['inspect', at('broken.glb'), '--json'])).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('error: broken.glb: the file is cut off'),
  })
})

test.runIf(process.platform !== 'win32')('Ctrl-C stops a command while it opens a model', async () => {
  const child = spawn(process.execPath, [command, 'inspect', folderWith({ 'long.glb': LONG })('long.glb')])
  expect(String(await once(child.stderr, 'data'))).toBe('Opening…\n')
  child.kill('SIGINT')
  expect((await once(child, 'exit'))[0]).toBe(130)
})

test('the window is sent a model in pieces, and can follow and cancel an opening', async () => {
  const { get, post, projectOf } = await windowApi()
  const inputs = [folderWith({ 'long.glb': LONG })('long.glb')]
  const cancelled = post('open?opening=a', { inputs })
  await expect
    .poll(async () => (await get('opening/a')).json(), { interval: 5, timeout: 60_000 })
    .toHaveProperty('stage')
  await post('opening/a/cancel')
  expect(await (await cancelled).json()).toMatchObject({ name: 'AbortError' })

  const { indices, attributes } = (await projectOf(await post('open?opening=b', { inputs }))).model!.parts[0].mesh
  expect(indices.length === 1_500_000 && indices.every((index, i) => index === i)).toBe(true)
  expect(attributes.normal.data.every((value, i) => value === Number(i % 3 === 1))).toBe(true)
})

test('a browser can upload a glTF with its files', async () => {
  const { post, projectOf } = await windowApi()
  const { json, binary } = gltfParts({}, 'data/level.bin')
  const form = new FormData()
  form.append('level.gltf', new File([JSON.stringify(json)], 'level.gltf'))
  form.append('data/level.bin', new File([binary], 'level.bin'))
  const { model, findings } = await projectOf(await post('open-uploads?opening=a', form))
  expect([cornersOf(model!).slice(0, 3), findings]).toEqual([['0 0 0', '1 0 0', '1 1 0'], []])
})

test('a plant that hardly shows from above is scored unasked, and is not told to bake', async () => {
  const at = folderWith({
    'blade.glb': glb({ materials: [{ doubleSided: true }], meshes: [{ primitives: [square({}, { material: 0 })] }] }),
  })
  const args = [
    'compare',
    'garden',
    at('blade.glb'),
    '--no-timing',
    '--technique',
    'baked,real-time',
    '--budget-ms',
    '1',
  ]
  const small = ['--set', 'screen=[320,180]', '--set', 'tiles=7']
  expect((await shadowbench([...args, ...small, '--no-looks'])).stdout).toMatch(/Baked mask (fits|is tight)/)
  expect((await shadowbench([...args, ...small])).stdout).toMatch(/It looks only [\d.]+% right/)
})
