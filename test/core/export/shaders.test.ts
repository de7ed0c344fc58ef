import { spawnSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import which from 'which'
import { opacityIn } from '../../../core/engines/shared/shadow-tint.ts'
import { TARGET_IDS, type TargetId } from '../../../core/engines/targets.ts'
import { exportableIn, exportProject } from '../../../core/features/export/export.ts'
import { defaultPreset, parsePreset } from '../../../core/preset/preset.ts'
import { exportedTexts, spreadAtlas } from '../../support/export.ts'
import { folderWith } from '../../support/fixtures.ts'
import { projectOf } from '../../support/sprites.ts'

const SHADER_TECHNIQUES = exportableIn('sprites').filter((id) => id !== 'pre-baked')
const sprites = projectOf(spreadAtlas(), { 'shadow.softness': 4, 'shadow.offset': [6, 4] })
const bare = (scene: 'garden' | 'model') => ({ preset: defaultPreset(scene), art: null, findings: [] })
const textsOf = (target: TargetId, id: string) =>
  exportedTexts(SHADER_TECHNIQUES.includes(id) ? sprites : bare(id === 'baked' ? 'garden' : 'model'), target, id)
const standIn = (name: string) => readFileSync(new URL(`../../support/unity/${name}`, import.meta.url), 'utf8')
const has = (program: string) => which.sync(program, { nothrow: true }) !== null
const SHADERS = [...SHADER_TECHNIQUES, 'baked']

function run(program: string, args: string[], cwd: string) {
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, encoding: 'utf8' })
  expect(status, stdout + stderr).toBe(0)
  return stdout
}

function compileHlsl(code: string, entries: Record<string, string>) {
  const path = folderWith({ 'shader.hlsl': standIn('stand-in.hlsl') + code })
  for (const [stage, entry] of Object.entries(entries)) {
    const options = ['-D', '-V', '-DUNITY_UI_CLIP_RECT', '--amb', '--aml', '-S', stage, '-e', entry]
    run('glslangValidator', [...options, 'shader.hlsl'], path())
  }
}

const NODE_INPUTS: Record<string, string> = {
  Atlas: 'Texture2D Atlas; SamplerState AtlasSampler;',
  Ground: 'Texture2D Ground; SamplerState GroundSampler;',
  ...Object.fromEntries(
    Object.entries({
      float: ['Yaw', 'Growth', 'Seconds'],
      float2: ['AtlasSize', 'TexCoord', 'ShadowOffset'],
      float3: ['TilePosition', 'Shift', 'GroundColor'],
      float4: ['SpriteColor', 'ShadowColor', 'Mask'],
    }).flatMap(([type, names]) => names.map((name) => [name, `${type} ${name};`])),
  ),
}

describe.skipIf(!has('glslangValidator')).each([...SHADERS, 'blob', 'planar'])('%s compiles', (id) => {
  test('as GLSL', () => {
    const files = textsOf('glsl', id)
    const stages = Object.keys(files).filter((name) => /\.(vert|frag)$/.test(name))
    expect(stages).toHaveLength(2)
    run('glslangValidator', ['-l', ...stages], folderWith(files)())
  })

  test.each(['unity-urp', 'unity-builtin'] as const)('for %s', (target) => {
    const shaders = Object.entries(textsOf(target, id)).filter(([name]) => name.endsWith('.shader'))
    expect(shaders).toHaveLength(SHADER_TECHNIQUES.includes(id) ? 2 : 1)
    for (const [, text] of shaders) {
      const [, , code] = /(HLSL|CG)PROGRAM(.*)END\1/s.exec(text)!
      compileHlsl(code.replace(/^\s*#(include|pragma).*/gm, ''), { vert: 'vert', frag: 'frag' })
    }
  })

  test.skipIf(id === 'planar')("for Unreal, from the README's inputs alone", () => {
    const { 'README.md': readme, ...files } = textsOf('unreal', id)
    const inputs = [...readme.matchAll(/^\| `(\w+)`/gm)].flatMap(([, name]) => NODE_INPUTS[name] ?? []).join('\n')
    const nodes = Object.entries(files).filter(([name]) => name.endsWith('.hlsl'))
    expect(nodes).not.toHaveLength(0)
    for (const [name, text] of nodes) {
      // glslang takes a structure with functions only outside a function.
      const [maths] = /^struct.*?^};/ms.exec(text)!
      const type = name.startsWith('pixel') ? 'float3' : 'float4'
      compileHlsl(`${inputs}\n${maths}\n${type} node() : SV_Target {\n${text.replace(maths, '')}}`, { frag: 'node' })
    }
  })
})

/** A 20 × 10 frame that the packer turned, on a sprite that is mirrored: 100 texels a unit. */
const PROBE = `
using System; using UnityEngine;
static class Probe { static void Main() {
  var quads = new Shadowbench.ShadowQuads();
  var points = new[] { new Vector2(0f, 0f), new Vector2(-0.2f, 0f), new Vector2(0f, 0.1f), new Vector2(-0.2f, 0.1f) };
  var uvs = Array.ConvertAll(new[] { new Vector2(16, 36), new Vector2(16, 16), new Vector2(26, 36), new Vector2(26, 16) },
    texel => texel / new Vector2(128, 64));
  quads.Build(points, uvs, 0, 1, 2, new Vector2(128, 64), Shadowbench.ShadowQuads.TunedOffset, direction => direction, null);
  for (int i = 0; i < quads.Positions.Count; i++)
    Console.WriteLine(FormattableString.Invariant($"[{quads.Positions[i].x * 100}, {quads.Positions[i].y * 100}, {quads.Uvs[i].z * 128}, {quads.Uvs[i].w * 64}]"));
} }`

describe.skipIf(!has('mcs'))("Unity's scripts", () => {
  function compile(id: string, more: Record<string, string>, options: string[]) {
    const files = { ...textsOf('unity-urp', id), ...more, 'stand-in.cs': standIn('stand-in.cs') }
    const folder = folderWith(files)()
    run('mcs', [...options, ...Object.keys(files).filter((name) => name.endsWith('.cs'))], folder)
    return folder
  }

  test.each(SHADERS)('compile for %s', (id) => {
    expect(readdirSync(compile(id, {}, ['-target:library', '-out:scripts.dll']))).toContain('scripts.dll')
  })

  test('grow the quad and keep the offset on screen, for a turned frame on a mirrored sprite', () => {
    const lines = run('mono', ['probe.exe'], compile('one-pass', { 'probe.cs': PROBE }, ['-out:probe.exe']))
    const corners = lines
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line) as number[])
    for (const [x, y, shadowU, shadowV] of corners) {
      // The texel whose art stands 6 to the left of this corner and 4 above it.
      expect(shadowU).toBeCloseTo(16 + (y + 4), 3)
      expect(shadowV).toBeCloseTo(36 + (x - 6), 3)
    }
    expect(Math.max(...corners.map(([x]) => x))).toBeGreaterThan(6)
    expect(Math.min(...corners.map(([, y]) => y))).toBeLessThan(-4)
  })
})

test.each(TARGET_IDS)("%s gets a README for every technique, and a frame's name enters no code", (target) => {
  const art = spreadAtlas()
  art.frames[0].name = '"*/ {{body}}\n#error'
  for (const id of SHADER_TECHNIQUES) {
    const { 'outlines.json': outlines, ...files } = exportedTexts(projectOf(art), target, id)
    expect(files['README.md']).toMatch(/## Import settings[^]*mipmap|Mip Gen/i)
    expect(Object.values(files).join()).not.toMatch(/#error|\{\{|undefined|NaN/)
    expect(outlines && JSON.parse(outlines).frames[0].name).toBe(
      id === 'one-pass-tight' ? art.frames[0].name : undefined,
    )
  }
})

test("takes the preset's technique, or else says that it took the default", () => {
  const tuned = { ...sprites, preset: parsePreset({ ...sprites.preset, techniques: ['none', 'two-draw'] }) }
  expect([tuned, sprites, bare('garden'), bare('model')].map((each) => exportProject(each, 'godot4'))).toMatchObject([
    { technique: 'two-draw', isDefault: false },
    { technique: 'one-pass', isDefault: true },
    { technique: 'baked', isDefault: true },
    { technique: 'real-time', isDefault: true },
  ])
})

test.each([
  ['model', 'unity-urp', 'baked', /Shadowmask.*1024 texels a side/],
  ['model', 'godot4', 'mixed', /--technique real-time or blob or planar\. For the baked objects.*LightmapGI/],
  ['garden', 'unreal', 'mixed', /--technique baked or real-time or blob or planar$/],
  ['model', 'godot3', 'planar', /stencil; export --technique blob or real-time/],
  ['model', 'glsl', 'none', /choose --technique from real-time/],
] as const)('a %s for %s is told what to do in place of %s', (scene, target, technique, advice) => {
  expect(() => exportProject(bare(scene), target, technique)).toThrow(advice)
})

test('pre-baked comes with its art, and asks for no bake', () => {
  const { 'README.md': readme, ...files } = exportedTexts(sprites, 'godot4', 'pre-baked')
  expect(Object.keys(files).join()).toMatch(/^pre-baked\/.*\.png/)
  expect(readme).not.toContain('shadowbench bake')
})

test('half black on white stays 128 in an engine that blends light', () => {
  const ink = { color: '#000000', opacity: 0.5, space: 'gamma', ground: '#ffffff' } as const
  expect(opacityIn('linear', ink)).toBeCloseTo(1 - 0.214, 3)
  expect(opacityIn('gamma', { ...ink, space: 'linear' })).toBeCloseTo(1 - 187.5 / 255, 3)
  expect(textsOf('unreal', 'one-pass')['README.md']).toContain('0.0, 0.0, 0.0, 0.78')
})
