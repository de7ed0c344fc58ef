/** The manifest's figures were counted by Godot itself. */
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { RADIANS_PER_DEGREE } from '../../../core/scene/angles.ts'
import { importLevel } from '../../../main/import/level/level.ts'
import { levelCounts, worldBounds } from '../../../main/import/model/summary.ts'

interface Entry {
  path: string
  expect: Record<'meshes' | 'triangles' | 'casters' | 'casterTriangles', number> & {
    bounds: Record<'min' | 'max', number[]>
    lights: { shadow: boolean; splits: number; maxDistance: number; forward: number[] }[]
    camera: { added: boolean; position: number[]; forward: number[]; near: number; far: number; fov: number }
  }
}

const corpus = process.env.SHADOWBENCH_CORPUS
const near = (values: number[]) => values.map((value) => expect.closeTo(value, 2))

test.skipIf(!corpus).each([
  ['kenney-platformer', ['character.tscn', 'platform_falling.tscn', 'coin.tscn', 'cloud.tscn']],
  ['truck-town', []],
  ['godot-platformer', ['coin.tscn', 'enemy.glb', 'player.glb']],
])('%s is the level that Godot opens, and in it %j move', async (project, movers) => {
  const manifest = JSON.parse(readFileSync(join(corpus!, 'levels/manifest.json'), 'utf8')) as Entry[]
  const { path, expect: truth } = manifest.find((entry) => entry.path.startsWith(project))!
  const { meshes, triangles, casters, casterTriangles, bounds, lights, camera } = truth
  const level = await importLevel(join(corpus!, 'levels', path))
  if (!('model' in level)) throw new Error('This is a 2D scene')
  const { model } = level

  expect(levelCounts(model)).toMatchObject({ meshes, triangles, casters, casterTriangles })
  expect(worldBounds(model)).toEqual({ min: near(bounds.min), max: near(bounds.max) })
  expect(model.lights).toMatchObject(
    lights.map(({ shadow, splits, maxDistance, forward }) => ({
      direction: near(forward),
      flags: { casts: shadow, cascades: { count: splits, distance: maxDistance } },
    })),
  )
  const current = {
    position: near(camera.position),
    direction: near(camera.forward),
    projection: { verticalRadians: camera.fov * RADIANS_PER_DEGREE },
    flags: { near: camera.near, far: camera.far },
  }
  expect(model.cameras.slice(0, 1)).toMatchObject(camera.added ? [] : [current])
  expect([...new Set(model.nodes.flatMap(({ flags }) => (flags?.moves ? flags.prefab : [])))]).toEqual(movers)
  expect(level.findings.filter(({ tally }) => tally?.noun === 'stale override')).toEqual([])
})
