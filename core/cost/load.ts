/** What a counted pass asks of each part of one GPU. Nothing here depends on how fast that part is. */
import { perObject } from '../base/cache.ts'
import { sumOf } from '../base/lists.ts'
import { bytesPerTexel, isDepth, storageBytes } from '../frame/memory.ts'
import type { BatchWork, FetchWork, PassWork } from '../frame/work.ts'
import type { GpuProfile } from './profile.ts'

type Gpu = Pick<GpuProfile, 'capabilities' | 'fine'>

/** One batch's fragments. */
export interface ShadingLoad {
  opaquePixels: number
  blendedPixels: number
  /** Written through a port that a tiler does not have. */
  depthBytes: number
  bilinearSamples: number
  /** Texels that pass through the texture cache. */
  texels: number
  fp32: number
  fp16: number
  varyings: number
}

export interface PassLoad {
  geometry: { triangles: number; values: number; fp32: number; fp16: number; bytes: number }
  batches: ShadingLoad[]
  /** Memory traffic while fragments are shaded: texels, and the target itself. */
  bytes: number
  clearedBytes: number
  /** The clear goes to memory before anything is drawn, where a tiler's never leaves the chip. */
  clearsMemory: boolean
  /** For the pass itself, its draws and its changes of material. */
  fixedMs: number
}

/** The share of covered opaque fragments that are never shaded. The halves are estimates. */
const HIDDEN_SHARE_REMOVED = { 'early-z': 0, 'low-res-z': 0.5, 'forward-pixel-kill': 0.5, full: 1 }

/** What a GPU's cache keeps of a texture from one sprite to the next. An estimate, for a small phone GPU. */
const CACHED_BYTES = 128 * 1024

/** About half of a closed mesh faces away. */
const BACK_FACING_SHARE = 0.5
/** What each further MSAA sample adds to the cost of a blend. An estimate: most pixels hold one colour. */
const BLEND_FOR_EACH_SAMPLE = 0.25

/** What is left to the shader of a hardware shadow tap: adding its offset, and adding it to the sum. */
const TAP_FLOPS = { fp32: 4, fp16: 2 }

const FLOAT_BYTES = 4
const INDEX_BYTES = 2
const POSITION_FLOATS = 4

/** Blending and discarding both need the shader to run before anything is known to be hidden. */
function shadedShare({ blend, discards, fragments, visiblePixels }: BatchWork, { capabilities }: Gpu): number {
  if (blend !== 'opaque' || discards || fragments === 0) return 1
  return 1 - HIDDEN_SHARE_REMOVED[capabilities.hiddenSurfaceRemoval] * Math.max(0, 1 - visiblePixels / fragments)
}

function bilinearSamples(fetch: FetchWork, batch: BatchWork, { capabilities, fine }: Gpu): number {
  const { storage, nearest, samples, trilinearSamples } = fetch
  if (isDepth(storage) && capabilities.hardwarePcf)
    return (samples / batch.fetchesPerPcfTap) * capabilities.shadowSampleCost
  return samples * (nearest ? fine.nearestSampleCost : 1) + trilinearSamples * (capabilities.trilinearCost - 1)
}

function shadingLoad(batch: BatchWork, { target }: PassWork, gpu: Gpu, msaa: number): ShadingLoad {
  const { capabilities, fine } = gpu
  const { fragments, lanes, blankFragments, blend, discards, writesDepth } = batch
  const share = shadedShare(batch, gpu)
  const depthOnly = target.colorBytes === 0
  // Into a shadow map the depth test is the whole job, and no shader runs unless it may discard.
  const shaded = depthOnly && !discards ? 0 : lanes * share
  const edgeFill = blend === 'opaque' ? fine.idleLaneFill : fine.blendedIdleLaneFill
  const rastered = (fragments + edgeFill * (lanes - fragments)) * (depthOnly ? 1 : share)
  const written = rastered * (1 - (fragments > 0 ? blankFragments / fragments : 0) * (1 - fine.blankFill))
  const ownDepthPort = fine.depthGBs !== null
  // A discard holds the depth write back until the shader has run.
  const late = discards && writesDepth ? fine.discardCost : 1
  const runsPerFragment = fragments > 0 ? shaded / fragments : 0
  let samples = 0
  let depthSamples = 0
  let sampledTexels = 0
  for (const fetch of batch.fetches) {
    samples += bilinearSamples(fetch, batch, gpu)
    if (isDepth(fetch.storage)) depthSamples += fetch.samples
    sampledTexels += fetch.samples * fetch.texels
  }
  const hardwareTaps = capabilities.hardwarePcf ? (runsPerFragment * depthSamples) / batch.fetchesPerPcfTap : 0
  const { fragmentFlops, pcfFlops } = batch
  const freeShare = Number(capabilities.hardwarePcf)
  return {
    opaquePixels: blend !== 'opaque' || (depthOnly && ownDepthPort) ? 0 : written * late,
    blendedPixels: blend === 'opaque' ? 0 : written * (1 + BLEND_FOR_EACH_SAMPLE * (msaa - 1)),
    depthBytes: writesDepth && ownDepthPort ? written * late * target.depthBytes * msaa : 0,
    bilinearSamples: runsPerFragment * samples,
    texels: fragments > 0 ? (share * sampledTexels) / fragments : 0,
    fp32: shaded * (fragmentFlops.fp32 - freeShare * pcfFlops.fp32) + hardwareTaps * TAP_FLOPS.fp32,
    fp16: shaded * (fragmentFlops.fp16 - freeShare * pcfFlops.fp16) + hardwareTaps * TAP_FLOPS.fp16,
    varyings: shaded * batch.varyingFloats,
  }
}

const bytesOf = perObject(storageBytes)

/** A texel comes from memory the first time, and after that only if the cache has lost it. */
function fetchedBytes({ texels, storage }: FetchWork, share: number): number {
  const spanned = share * texels * bytesPerTexel(storage)
  const whole = bytesOf(storage)
  return spanned - Math.max(0, spanned - whole) * Math.min(1, CACHED_BYTES / whole)
}

function vertexBytes(batch: BatchWork, { capabilities }: Gpu): number {
  // A tiler writes each shaded vertex out, and reads it back when its tile's turn comes.
  const parked = capabilities.tiling ? 2 * (POSITION_FLOATS + batch.varyingFloats) : 0
  return batch.uniqueVertices * (batch.attributeFloats + parked) * FLOAT_BYTES + batch.vertices * INDEX_BYTES
}

function targetBytes({ target, batches }: PassWork, { capabilities }: Gpu, msaa: number): number {
  const { width, height, colorBytes, depthBytes, loads, storesDepth } = target
  const wholeBytes = width * height * (colorBytes + depthBytes)
  // MSAA samples are resolved inside the tile, and never reach memory.
  if (capabilities.tiling)
    return (loads ? wholeBytes : 0) + width * height * (colorBytes + (storesDepth ? depthBytes : 0))
  // With no tile to hold it, every layer goes to memory, and tests and blends read it first.
  const layerBytes = ({ fragments, blend }: BatchWork): number =>
    fragments * (colorBytes * (blend === 'opaque' ? 1 : 2) + depthBytes * 2)
  return msaa * sumOf(batches, layerBytes)
}

export function passLoad(pass: PassWork, gpu: Gpu, msaa = 1): PassLoad {
  const { batches, target } = pass
  const { fine } = gpu
  const geometry = { triangles: 0, values: 0, fp32: 0, fp16: 0, bytes: 0 }
  let bytes = targetBytes(pass, gpu, msaa)
  for (const batch of batches) {
    const { vertices, uniqueVertices, vertexFlops } = batch
    geometry.triangles +=
      (vertices / 3) * (batch.cullsFaces ? 1 - BACK_FACING_SHARE * (1 - fine.culledTriangleCost) : 1)
    geometry.values += uniqueVertices * (batch.attributeFloats + POSITION_FLOATS + batch.varyingFloats)
    geometry.fp32 += uniqueVertices * vertexFlops.fp32
    geometry.fp16 += uniqueVertices * vertexFlops.fp16
    geometry.bytes += vertexBytes(batch, gpu)
    for (const fetch of batch.fetches) bytes += fetchedBytes(fetch, shadedShare(batch, gpu))
  }
  const { pass: passUs, draw: drawUs, materialChange: changeUs } = fine.gpuMicroseconds
  return {
    geometry,
    batches: batches.map((batch) => shadingLoad(batch, pass, gpu, msaa)),
    bytes,
    clearedBytes: target.loads ? 0 : target.width * target.height * (target.colorBytes + target.depthBytes) * msaa,
    clearsMemory: !gpu.capabilities.tiling,
    fixedMs: (passUs + pass.drawCalls * drawUs + pass.materialChanges * changeUs) / 1000,
  }
}
