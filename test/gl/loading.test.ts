import { afterEach, expect, test, vi } from 'vitest'
import type { Project } from '../../core/run/frame-planner.ts'
import { loadingSteps, TEXTURE_BUDGET_BYTES } from '../../renderer/gl/loading.ts'
import { runJob } from '../../renderer/run-job.ts'
import { difference } from '../support/compositor.ts'
import { freshExecutor, render } from '../support/gl.ts'
import { atlasOf, paint, planOf, projectOf, sceneOf, tightAtlas } from '../support/sprites.ts'

const room = { ...TEXTURE_BUDGET_BYTES }
afterEach(() => void Object.assign(TEXTURE_BUDGET_BYTES, room))

test('a texture that is drawn while half loaded is finished first', () => {
  const executor = freshExecutor()
  const art = atlasOf(paint(600, 600, (x, y) => [x % 256, y % 256, 0, 255]))
  const frame = planOf(sceneOf(art, { screen: [600, 600] }), 'none')
  const release = executor.hold(frame)
  const steps = loadingSteps(executor, frame)
  for (let i = 0; i < 6; i++) expect(steps.next().done).toBe(false)
  expect(difference(render(frame, executor), art.pages[0].image).largest).toBe(0)
  expect(steps.next().done).toBe(true)
  release()
})

test('with little room a comparison holds one atlas at a time, and gives the same counts and every time', async () => {
  const { preset, ...rest } = projectOf(tightAtlas(), { count: 6, 'shadow.softness': 3 })
  const project: Project = { ...rest, preset: { ...preset, techniques: ['pre-baked', 'one-pass', 'one-pass-article'] } }
  const executor = freshExecutor()
  const { gl } = executor
  const atlases = new Set<unknown>()
  const [upload, free] = [gl.texSubImage2D.bind(gl), gl.deleteTexture.bind(gl)]
  let most = 0
  vi.spyOn(gl, 'texSubImage2D').mockImplementation((...args) => {
    most = Math.max(most, atlases.add(gl.getParameter(gl.TEXTURE_BINDING_2D)).size)
    upload(...args)
  })
  vi.spyOn(gl, 'deleteTexture').mockImplementation((texture) => (atlases.delete(texture), free(texture)))
  const run = async (timing: boolean) => {
    most = 0
    return { ...(await runJob(executor, { project, timing }, new AbortController().signal, () => {})), most }
  }
  const roomy = await run(false)
  TEXTURE_BUDGET_BYTES.software = 0
  const cramped = await run(true)
  expect([roomy.most, cramped.most, atlases.size]).toEqual([4, 1, 0])
  expect(cramped.results.map(({ passes }) => passes)).toEqual(roomy.results.map(({ passes }) => passes))
  for (const { measured } of cramped.results) expect(measured!.extraGpuMs!.value).toBeLessThan(measured!.gpuMs.value)
}, 60_000)
