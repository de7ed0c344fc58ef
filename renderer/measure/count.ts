/** Counts a frame's work from the GL calls that it makes and the pixels that it draws. */
import { programWork } from '../../core/cost/program-work.ts'
import { materialsOf, samplersOf, type Draw, type Material, type Pass } from '../../core/render/pass.ts'
import { sumCounts, type BatchWork, type FetchWork, type PassWork } from '../../core/render/work.ts'
import type { Executor } from '../gl/executor.ts'
import { countingFetches, countingFragments, occluding, painting, recastPass, type Recast } from './counting-pass.ts'
import { sumTarget } from './sum.ts'

/** Draws the real pass, and returns the vertex count of each draw call that reached GL. */
function watchDrawCalls(executor: Executor, pass: Pass): number[] {
  const { gl } = executor
  const vertexCounts: number[] = []
  gl.drawElements = (mode, count, type, offset) => {
    vertexCounts.push(count)
    WebGLRenderingContext.prototype.drawElements.call(gl, mode, count, type, offset)
  }
  try {
    executor.draw([pass])
  } finally {
    Reflect.deleteProperty(gl, 'drawElements')
  }
  executor.assertNoError()
  return vertexCounts
}

function uniqueVertices({ mesh, first, count }: Draw): number {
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
  return unique
}

/** Materials that can be counted together: they run the same code in the same state on the same kind of storage. */
function batchesOf(pass: Pass): Set<Material>[] {
  const batches = new Map<string, Set<Material>>()
  for (const material of materialsOf([pass])) {
    const { program, blend, depth, cull, lights } = material
    const formats = samplersOf(material).map(([name, { storage }]) => [name, storage?.format, storage?.hasAlpha])
    const key = JSON.stringify([program, blend, depth, !cull, lights, formats])
    batches.set(key, (batches.get(key) ?? new Set<Material>()).add(material))
  }
  return [...batches.values()]
}

/** Adds batch after batch into one target, so that it ends up holding the whole pass's overdraw. */
class Tally {
  private totals: number[] | null = null

  constructor(
    private readonly executor: Executor,
    private readonly pass: Pass,
  ) {}

  /** Returns how much each channel grew. */
  add(batch: Set<Material>, counting: Recast): number[] {
    const { draws } = this.pass
    const upToBatch = {
      ...this.pass,
      draws: draws.slice(0, draws.findLastIndex(({ material }) => batch.has(material)) + 1),
    }
    const pass = recastPass(upToBatch, 'counts', (material) => (batch.has(material) ? counting : occluding)(material))
    this.executor.draw([this.totals ? { ...pass, clear: { depth: pass.clear?.depth } } : pass])
    const before = this.totals ?? [0, 0, 0, 0]
    this.totals = sumTarget(this.executor, pass.target)
    return this.totals.map((total, channel) => total - before[channel])
  }

  coveredPixels(): number {
    return this.totals ? sumTarget(this.executor, recastPass(this.pass, 'counts', () => []).target, 1)[0] : 0
  }
}

type Shading = Pick<BatchWork, 'fragments' | 'lanes' | 'blankFragments' | 'fetches'>

function countShading(tally: Tally, batch: Set<Material>): Shading {
  const [fragments, , , lanes] = tally.add(batch, countingFragments)
  const [example] = batch
  const goesOver = example.blend === 'premultiplied' || example.blend === 'straight'
  let blankFragments = 0
  const fetches = samplersOf(example).map(([name, { storage, width, height, filter }], i): FetchWork => {
    const counting = countingFetches(name, goesOver && i === 0)
    const [blanks, samples, trilinearSamples, texels] = fragments > 0 ? tally.add(batch, counting) : [0, 0, 0, 0]
    blankFragments += blanks
    const plain = { width, height, format: 'rgba8', hasAlpha: true, mipmaps: false } as const
    return {
      storage: storage ?? plain,
      nearest: filter === 'nearest',
      samples,
      trilinearSamples,
      texels: Math.round(texels),
    }
  })
  return { fragments, lanes: Math.max(fragments, Math.round(lanes)), blankFragments, fetches }
}

/** For each batch, the pixels on which it is the last opaque thing drawn. Each channel takes a batch. */
function visiblePixels(executor: Executor, pass: Pass, batches: Set<Material>[]): Map<Set<Material>, number> {
  const visible = new Map<Set<Material>, number>()
  for (let first = 0; first < batches.length; first += 4) {
    const some = batches.slice(first, first + 4)
    const owners = recastPass(pass, 'counts', (material) => {
      const channels = [0, 1, 2, 3].map((channel) => Number(some[channel]?.has(material) ?? false))
      return (material.blend === 'opaque' ? painting(channels) : occluding)(material)
    })
    executor.draw([owners])
    const totals = sumTarget(executor, owners.target)
    some.forEach((batch, channel) => visible.set(batch, totals[channel]))
  }
  return visible
}

function countPass(executor: Executor, pass: Pass, vertexCounts: number[], later: Pass[]): PassWork {
  const { target, clear } = pass
  // regl makes no call for an empty draw.
  const draws = pass.draws.filter(({ count }) => count > 0)
  if (vertexCounts.length !== draws.length) throw new Error(`${pass.name}: GL calls and draws do not match`)
  const tally = new Tally(executor, pass)
  const groups = batchesOf(pass)
  const shading = groups.map((batch) => countShading(tally, batch))
  const coveredPixels = tally.coveredPixels()
  const opaque = groups.filter(([{ blend }]) => blend === 'opaque')
  const visible =
    groups.length > 1 ? visiblePixels(executor, pass, opaque) : new Map(opaque.map((batch) => [batch, coveredPixels]))
  const batches = groups.map((batch, i): BatchWork => {
    const [{ program, blend, depth, cull, lights = [] }] = batch
    const calls = vertexCounts.filter((_, call) => batch.has(draws[call].material))
    const { fragments, fetches } = shading[i]
    return {
      program: program.name,
      lights,
      blend,
      writesDepth: depth === 'write',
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
export function countWork(executor: Executor, passes: Pass[]): PassWork[] {
  const work = passes.flatMap((pass, i) => {
    const vertexCounts = watchDrawCalls(executor, pass)
    return pass.once ? [] : [countPass(executor, pass, vertexCounts, passes.slice(i + 1))]
  })
  executor.assertNoError()
  return work
}
