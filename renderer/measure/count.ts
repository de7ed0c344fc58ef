/** Counts a frame's work from the GL calls that it makes and the pixels that it draws. */
import { programWork } from '../../core/cost/program-work.ts'
import { materialsOf, samplersOf, type Draw, type Material, type Pass, type Program } from '../../core/render/pass.ts'
import { sumCounts, type BatchWork, type PassWork } from '../../core/render/work.ts'
import type { Executor } from '../gl/executor.ts'
import { load } from '../gl/loading.ts'
import type { Checkpoint } from './attempts.ts'
import { countingFetches, countingFragments, occluding, painting } from './probes.ts'
import { Tally, type Steps } from './tally.ts'

function uniqueVertices({ mesh, first, count, instances }: Draw): number {
  const indices = mesh.indices.subarray(first, first + count)
  let [lowest, highest, unique] = [Infinity, 0, 0]
  for (const index of indices) {
    lowest = Math.min(lowest, index)
    highest = Math.max(highest, index)
  }
  const seen = new Uint8Array(highest - lowest + 1)
  for (const index of indices) {
    unique += 1 - seen[index - lowest]
    seen[index - lowest] = 1
  }
  return unique * (instances?.count ?? 1)
}

/** Materials that can be counted together: they run the same code in the same state on the same kind of storage. */
function batchesOf(pass: Pass): Set<Material>[] {
  const batches = new Map<string, Set<Material>>()
  for (const material of materialsOf([pass])) {
    const { program, blend, depth, cull, lights } = material
    const formats = samplersOf(material).map(([name, { storage }]) => [
      name,
      storage?.format,
      storage?.hasAlpha,
      storage?.mipmaps,
    ])
    const key = JSON.stringify([program, blend, depth, !cull, lights, formats])
    batches.set(key, (batches.get(key) ?? new Set<Material>()).add(material))
  }
  return [...batches.values()]
}

type Shading = Pick<BatchWork, 'fragments' | 'lanes' | 'blankFragments' | 'fetches'>

function* countShading(tally: Tally, batch: Set<Material>): Steps<Shading> {
  const { totals, blocks } = yield* tally.add(batch, countingFragments)
  const [fragments, , , lanes] = totals
  const shading: Shading = { fragments, lanes: Math.max(fragments, Math.round(lanes)), blankFragments: 0, fetches: [] }
  const [example] = batch
  for (const [i, [, { storage, width, height, filter }]] of samplersOf(example).entries()) {
    const [blanks, samples, trilinearSamples, texels] = blocks
      ? (yield* tally.add(batch, countingFetches(i), blocks)).totals
      : [0, 0, 0, 0]
    const plain = { width, height, format: 'rgba8', hasAlpha: true, mipmaps: false } as const
    shading.blankFragments = blanks
    shading.fetches.push({
      storage: storage ?? plain,
      nearest: filter === 'nearest',
      samples,
      trilinearSamples,
      texels: Math.round(texels),
    })
  }
  return shading
}

/** For each batch, the pixels on which it is the last opaque thing drawn. Each channel takes a batch. */
function* visiblePixels(tally: Tally, batches: Set<Material>[]): Steps<Map<Set<Material>, number>> {
  const visible = new Map<Set<Material>, number>()
  for (let first = 0; first < batches.length; first += 4) {
    const some = batches.slice(first, first + 4)
    const totals = yield* tally.redraw((material) => {
      const channels = [0, 1, 2, 3].map((channel) => Number(some[channel]?.has(material) ?? false))
      return (material.blend === 'opaque' ? painting(channels) : occluding)(material)
    })
    some.forEach((batch, channel) => visible.set(batch, totals[channel]))
  }
  return visible
}

function* countPass(tally: Tally, pass: Pass, vertexCounts: number[], later: Pass[]): Steps<PassWork> {
  const { target, clear } = pass
  // regl makes no call for an empty draw.
  const draws = pass.draws.filter(({ count }) => count > 0)
  if (vertexCounts.length !== draws.length) throw new Error(`${pass.name}: GL calls and draws do not match`)
  const groups = batchesOf(pass)
  const shading: Shading[] = []
  for (const batch of groups) shading.push(yield* countShading(tally, batch))
  const coveredPixels = yield* tally.coveredPixels()
  const opaque = groups.filter(([{ blend }]) => blend === 'opaque')
  const visible =
    groups.length > 1 ? yield* visiblePixels(tally, opaque) : new Map(opaque.map((batch) => [batch, coveredPixels]))
  const batches = groups.map((batch, i): BatchWork => {
    const [{ program, blend, depth, stencil, cull, lights = [] }] = batch
    const calls = vertexCounts.filter((_, call) => batch.has(draws[call].material))
    const { fragments, fetches } = shading[i]
    return {
      program: program.name,
      lights,
      blend,
      // The stencil shares its memory.
      writesDepth: depth === 'write' || (stencil !== undefined && stencil !== 'marked'),
      cullsFaces: cull !== undefined,
      drawCalls: calls.length,
      vertices: calls.reduce((sum, count) => sum + count, 0),
      uniqueVertices: draws.reduce((sum, draw) => sum + (batch.has(draw.material) ? uniqueVertices(draw) : 0), 0),
      ...shading[i],
      visiblePixels: visible.get(batch) ?? fragments,
      textureSamples: fetches.reduce((sum, { samples }) => sum + samples, 0),
      ...programWork(program),
    }
  })
  const sampledLater = materialsOf(later).some((material) =>
    samplersOf(material).some(([, { key }]) => key === target.key),
  )
  return {
    name: pass.name,
    target: {
      width: target.width,
      height: target.height,
      colorBytes: target.color === null ? 0 : target.color === 'float' ? 16 : 4,
      depthBytes: target.depthBits === 24 ? 4 : target.depthBits / 8,
      loads: target.color === null ? !clear?.depth : !clear?.color,
      storesDepth: target.color === null && sampledLater,
    },
    ...sumCounts(batches),
    coveredPixels,
    materialChanges: draws.filter((draw, i) => i > 0 && draw.material !== draws[i - 1].material).length,
    batches,
  }
}

/** Leaves the frame's real picture in its target, and the frame warmed up. Bakes are drawn but not counted. */
function* countingSteps(executor: Executor, passes: Pass[]): Steps<PassWork[]> {
  const work: PassWork[] = []
  for (const [i, pass] of passes.entries()) {
    executor.draw([pass])
    yield
    executor.assertNoError()
    if (pass.once) continue
    const tally = new Tally(executor, pass)
    try {
      work.push(yield* countPass(tally, pass, executor.drawCallsOf(pass), passes.slice(i + 1)))
    } finally {
      tally.release()
    }
  }
  executor.assertNoError()
  return work
}

/** All the steps at once. */
export function countWork(executor: Executor, passes: Pass[]): PassWork[] {
  const release = executor.hold(passes)
  const steps = countingSteps(executor, passes)
  try {
    for (;;) {
      const { done, value } = steps.next()
      if (done) return value
    }
  } finally {
    release()
  }
}

/** Every program that drawing and counting these passes will need. */
function programsFor(passes: Pass[]): Program[] {
  const counted = materialsOf(passes.filter(({ once }) => !once)).flatMap((material) => [
    ...countingFragments(material),
    ...occluding(material),
    ...(samplersOf(material).length > 0 ? countingFetches(0)(material) : []),
  ])
  return [...materialsOf(passes), ...counted].map(({ program }) => program)
}

/** The longest that the page goes without answering, unless one step takes longer. */
const BREATH_MS = 25

/** Counts held frames one by one, leaving the page free to answer. `onCounted` runs while a frame's picture is fresh. */
export async function countFrames(
  executor: Executor,
  frames: Pass[][],
  checkpoint: Checkpoint,
  onCounted: (index: number) => void,
): Promise<PassWork[][]> {
  let breathedAtMs = performance.now()
  const breathe = async (): Promise<void> => {
    // In software the next wait for the GPU is itself the long step.
    if (!executor.host.software && performance.now() - breathedAtMs < BREATH_MS) return
    await executor.idle()
    checkpoint()
    breathedAtMs = performance.now()
  }
  const compiled: Promise<void>[] = []
  for (const frame of frames) {
    compiled.push(executor.compile(programsFor(frame)))
    await breathe()
  }
  const counted: PassWork[][] = []
  for (const [index, frame] of frames.entries()) {
    // Shaders are read while the browser compiles them.
    for (const { program } of materialsOf(frame.filter(({ once }) => !once))) {
      programWork(program)
      if (performance.now() - breathedAtMs > BREATH_MS) await breathe()
    }
    await load(executor, frame, checkpoint)
    await compiled[index]
    checkpoint()
    const steps = countingSteps(executor, frame)
    try {
      let step = steps.next()
      for (; !step.done; step = steps.next()) await breathe()
      counted.push(step.value)
    } finally {
      steps.return([])
    }
    onCounted(index)
  }
  return counted
}
