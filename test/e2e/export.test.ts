import { decode } from 'fast-png'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import which from 'which'
import { linearFromSrgb, srgbFromLinear } from '../../core/base/color.ts'
import type { Image } from '../../core/base/image.ts'
import { execute, settings, shadowbench } from '../support/command.ts'
import { difference } from '../support/compositor.ts'
import { spreadAtlas } from '../support/export.ts'
import { folderWith, pngOf } from '../support/fixtures.ts'
import { paint } from '../support/sprites.ts'

const SIDE = 128
const PROJECT = `config_version=4
[display]
window/size/width=${SIDE}
window/size/height=${SIDE}
[rendering]
environment/default_clear_color=Color(1, 1, 1, 1)
`

test('patches a copy of the settings, and never the input', async () => {
  const path = folderWith({ 'project.godot': PROJECT })
  const run = (...more: string[]) =>
    shadowbench(['export', 'project.godot', '--target', 'godot3', '--set', 'quality.mapSize=512', ...more], {
      cwd: path(),
    })
  const first = await run('--out', 'out', '--json')
  expect(first.json()).toMatchObject({ technique: 'real-time', tier: 'default' })
  expect(first.json().files.map((file: string) => existsSync(path(file)))).toEqual([true, true, true])
  expect(readFileSync(path('out/project.godot'), 'utf8')).toContain('size.mobile=512')
  expect(await run('--out', 'out')).toMatchObject({ status: 2, stderr: expect.stringContaining('--force') })
  expect(await run('--out', '.', '--force')).toMatchObject({ status: 2, stderr: expect.stringContaining('an input') })
  expect(readFileSync(path('project.godot'), 'utf8')).toBe(PROJECT)
})

const IN_GODOT_3: Record<string, string> = {
  MODEL_MATRIX: '(WORLD_MATRIX * EXTRA_MATRIX)',
  source_color: 'hint_color',
  Sprite2D: 'Sprite',
  RenderingServer: 'VisualServer',
  intersection: 'clip',
  'false, false': 'false, null, false',
}
const GODOT_4_WORDS = new RegExp(Object.keys(IN_GODOT_3).join('|'), 'g')

function imageAt(path: string) {
  return decode(readFileSync(path)) as Image
}

/** Runs GDScript that calls `shoot(name)` for each picture. */
async function inGodot(path: (name?: string) => string, driver: string) {
  const godot = ['godot3', '--audio-driver', 'Dummy', '--video-driver', driver, '--path', path(), '-s', 'scene.gd']
  const env = { HOME: path(), XDG_DATA_HOME: path(), LIBGL_ALWAYS_SOFTWARE: '1' }
  const { stdout, stderr } = await execute('xvfb-run', ['-a', 'timeout', '60', ...godot], { env })
  expect(stdout + stderr).not.toMatch(/SCRIPT ERROR|SHADER ERROR|compilation failed/i)
}

const sceneScript = (body: string) => `extends SceneTree
func _initialize():
	call_deferred("run")
func texture_of(name):
	var image = Image.new()
	image.load(name)
	var texture = ImageTexture.new()
	texture.create_from_image(image, Texture.FLAG_FILTER | Texture.FLAG_MIPMAPS)
	return texture
func material_of(name):
	var material = ShaderMaterial.new()
	material.shader = load(name)
	return material
func look_down(metres):
	var camera = Camera.new()
	camera.set_orthogonal(metres, 0.1, 10.0)
	camera.translation.y = 2
	camera.rotation.x = -PI / 2
	root.add_child(camera)
	camera.make_current()
func shoot(name):
	for i in 3:
		yield(self, "idle_frame")
	var image = root.get_texture().get_data()
	image.flip_y()
	image.convert(Image.FORMAT_RGBA8)
	image.save_png("res://" + name + ".png")
func run():
${body.replaceAll('  ', '\t')}
	quit()
`

describe.skipIf(!['godot3', 'xvfb-run'].every((name) => which.sync(name, { nothrow: true })))('in Godot 3', () => {
  test('each sprite shader draws the preview, on turned and flipped sprites of a tight atlas', async () => {
    const techniques = ['one-pass', 'two-draw', 'multi-pass', 'one-pass-article']
    const { pages, frames } = spreadAtlas()
    const rects = frames.map(({ rect: { x, y, width, height } }) => ({ x, y, w: width, h: height }))
    const placed = [
      { frame: 0, position: [28, 40], rotation: 0, flip: false },
      { frame: 1, position: [84, 36], rotation: 90, flip: false },
      { frame: 0, position: [40, 96], rotation: 0, flip: true },
      { frame: 1, position: [88, 96], rotation: 215, flip: true },
    ]
    const path = folderWith({
      'project.godot': PROJECT,
      'atlas.png': pngOf(pages[0].image),
      'atlas.json': JSON.stringify({
        frames: Object.fromEntries(rects.map((frame, i) => [`f${i}`, { frame }])),
        meta: { image: 'atlas.png' },
      }),
      'scene.gd': sceneScript(`  var page = texture_of("res://atlas.png")
  for technique in ${JSON.stringify([...techniques, 'godot4'])}:
    var material = material_of("res://" + technique + "/sprite_shadow.shader")
    var layer = Node2D.new()
    root.add_child(layer)
    for each in ${JSON.stringify(placed.map((each) => ({ ...each, ...rects[each.frame] })))}:
      var sprite = Sprite.new()
      if technique != "one-pass-article":
        sprite.set_script(load("res://" + technique + "/sprite_shadow.gd"))
      var region = Rect2(each.x, each.y, each.w, each.h)
      if each.flip:
        sprite.texture = AtlasTexture.new()
        sprite.texture.atlas = page
        sprite.texture.region = region
      else:
        sprite.texture = page
        sprite.region_enabled = true
        sprite.region_rect = region
      sprite.material = material
      sprite.flip_h = each.flip
      sprite.position = Vector2(each.position[0], each.position[1])
      layer.add_child(sprite)
      yield(self, "idle_frame")
      sprite.rotation_degrees = each.rotation
    yield(shoot(technique), "completed")
    layer.free()`),
    })
    const options = settings({
      screen: [SIDE, SIDE],
      background: '#ffffff',
      layout: Object.fromEntries(placed.map((each, i) => [`s${i}`, { ...each, frame: `f${each.frame}` }])),
      'shadow.offset': [14, -7],
      'shadow.softness': 3,
      'shadow.color': '#402060',
      'shadow.opacity': 0.7,
    })
    const run = async (command: string, ...more: string[]) => {
      const { status, stderr } = await shadowbench([command, 'atlas.json', ...options, ...more], { cwd: path() })
      expect(status, stderr).toBe(0)
    }
    await run('compare', '--technique', `none,${techniques.join()}`, '--gpu', 'mali-g52', '--frames', 'preview')
    for (const id of techniques) await run('export', '--technique', id, '--target', 'godot3', '--out', id)
    // Godot 4's one-pass grows its quad another way, which can be tried here once it is respelled.
    await run('export', '--target', 'godot4', '--out', 'godot4')
    const respell = (from: string, to: string) =>
      writeFileSync(
        path(to),
        readFileSync(path(from), 'utf8').replace(GODOT_4_WORDS, (word) => IN_GODOT_3[word]),
      )
    respell('godot4/sprite_shadow.gdshader', 'godot4/sprite_shadow.shader')
    respell('godot4/sprite_shadow.gd', 'godot4/sprite_shadow.gd')
    for (const driver of ['GLES3', 'GLES2']) {
      await inGodot(path, driver)
      expect(difference(imageAt(path('godot4.png')), imageAt(path('preview/one-pass.png')), 3).share).toBeLessThan(
        0.001,
      )
      for (const id of techniques) {
        const [drawn, previewed, bare] = [id, `preview/${id}`, 'preview/none'].map((name) =>
          imageAt(path(`${name}.png`)),
        )
        expect(difference(drawn, previewed, 3).share, `${id} in ${driver}`).toBeLessThan(0.001)
        expect(difference(drawn, bare, 3).share).toBeGreaterThan(0.01)
      }
    }
  })

  test('the blob is dark in its middle, and gone at its rim', async () => {
    const path = folderWith({
      'project.godot': PROJECT,
      'scene.gd': sceneScript(`  var blob = MeshInstance.new()
  blob.mesh = PlaneMesh.new()
  blob.material_override = material_of("res://out/blob.shader")
  root.add_child(blob)
  look_down(2.0)
  yield(shoot("blob"), "completed")`),
    })
    const options = settings({ colorSpace: 'linear', 'shadow.color': '#000000', 'shadow.opacity': 0.5 })
    await shadowbench(['export', 'garden', '--technique', 'blob', '--target', 'godot3', '--out', 'out', ...options], {
      cwd: path(),
    })
    await inGodot(path, 'GLES3')
    const { data } = imageAt(path('blob.png'))
    const redAt = (x: number) => data[4 * ((SIDE / 2) * SIDE + x)]
    expect(Math.abs(redAt(SIDE / 2) - 188)).toBeLessThan(3)
    expect(redAt(0)).toBeGreaterThan(252)
  })

  test('the ground shader turns, shifts and grows its mask', async () => {
    // A square to the right of the middle, that sprouts at 0.2, and one below that sprouts at 0.8.
    const near = (x: number, y: number, atX: number, atY: number) => Math.abs(x - atX) < 6 && Math.abs(y - atY) < 6
    const mask = paint(64, 64, (x, y) => [
      128,
      128,
      128,
      near(x, y, 47.5, 31.5) ? 51 : near(x, y, 31.5, 47.5) ? 204 : 255,
    ])
    const path = folderWith({
      'project.godot': PROJECT,
      'mask.png': pngOf(mask),
      'scene.gd': sceneScript(`  var tool_ = SurfaceTool.new()
  tool_.begin(Mesh.PRIMITIVE_TRIANGLES)
  for uv in [Vector2(0, 0), Vector2(2, 0), Vector2(0, 2)]:
    tool_.add_uv(uv)
    tool_.add_color(Color(1, 1, 1))
    tool_.add_vertex(Vector3(uv.x - 0.5, 0, uv.y - 0.5))
  var tiles = MultiMeshInstance.new()
  tiles.set_script(load("res://out/growth_tiles.gd"))
  tiles.material_override = material_of("res://out/ground.shader")
  tiles.material_override.set_shader_param("ground", texture_of("res://mask.png"))
  tiles.lay(tool_.commit(), 1)
  tiles.set_tile(0, Vector3(), PI / 2, 0.6)
  root.add_child(tiles)
  look_down(1.0)
  yield(shoot("ground"), "completed")`),
    })
    const options = settings({ bounce: 0, colorSpace: 'linear', 'shadow.color': '#400000' })
    await shadowbench(['export', 'garden', '--target', 'godot3', '--out', 'out', ...options], { cwd: path() })
    await inGodot(path, 'GLES3')
    const [, u, v] = /shift = vec3\(([\d.]+), ([\d.]+)/
      .exec(readFileSync(path('out/ground.shader'), 'utf8'))!
      .map(Number)
    const { data } = imageAt(path('ground.png'))
    const redAt = (right: number, down: number) =>
      data[4 * (Math.round((v + down) * SIDE) * SIDE + Math.round((u + right) * SIDE))]
    const shaded = 255 * srgbFromLinear((linearFromSrgb(128 / 255) + linearFromSrgb(64 / 255)) / 2)
    // A quarter turn takes the first square to the top, and the second, which has not sprouted, to the right.
    expect(Math.abs(redAt(0, -0.25) - shaded)).toBeLessThan(3)
    for (const red of [redAt(0.25, 0), redAt(0, 0.25), redAt(-0.25, 0)]) expect(Math.abs(red - 128)).toBeLessThan(3)
  })
})
