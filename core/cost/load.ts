/** What a counted pass asks of each part of one GPU. Nothing here depends on a rate. */
import { bytesPerTexel, isDepth, storageBytes } from '../render/memory.ts'
import type { BatchWork, FetchWork, PassWork } from '../render/work.ts'
import type { GpuProfile } from './profile.ts'

type Capabilities = GpuProfile['capabilities']

/** One batch's fragments. */
export interface ShadingLoad {
  opaquePixels: number
  blendedPixels: number
  bilinearSamples: number
  fp32: number
  fp16: number
  varyings: number
}

export interface PassLoad {
  geometry: { triangles: number; fp32: number; fp16: number; bytes: number }
  batches: ShadingLoad[]
  /** Memory traffic while fragments are shaded: texels, and the target itself. */
  bytes: number
}

/** The share of covered opaque fragments that are never shaded. The halves are estimates. */
const HIDDEN_SHARE_REMOVED = { 'early-z': 0, 'low-res-z': 0.5, 'forward-pixel-kill': 0.5, full: 1 }

/** What a GPU's cache keeps of a texture from one sprite to the next. An estimate, for a small phone GPU. */
const CACHED_BYTES = 128 * 1024

const FLOAT_BYTES = 4
const INDEX_BYTES = 2
const POSITION_FLOATS = 4

function total<Item>(items: Item[], amountOf: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + amountOf(item), 0)
}

/** Blending and discarding both need the shader to run before anything is known to be hidden. */
function shadedShare({ blend, discards, fragments, visiblePixels }: BatchWork, gpu: Capabilities): number {
  if (blend !== 'opaque' || discards || fragments === 0) return 1
  return 1 - HIDDEN_SHARE_REMOVED[gpu.hiddenSurfaceRemoval] * Math.max(0, 1 - visiblePixels / fragments)
}

function bilinearSamples(
  { storage, samples, trilinearSamples }: FetchWork,
  batch: BatchWork,
  gpu: Capabilities,
): number {
  if (isDepth(storage) && gpu.hardwarePcf) return (samples / batch.fetchesPerPcfTap) * gpu.shadowSampleCost
  return samples + trilinearSamples * (gpu.trilinearCost - 1)
}

function shadingLoad(batch: BatchWork, { target }: PassWork, gpu: Capabilities): ShadingLoad {
  const share = shadedShare(batch, gpu)
  const depthOnly = target.colorBytes === 0
  // Into a shadow map the depth test is the whole job, and no shader runs unless it may discard.
  const shaded = depthOnly && !batch.discards ? 0 : batch.fragments * share
  const written = depthOnly ? batch.fragments : shaded
  const flops = (precision: 'fp32' | 'fp16'): number =>
    shaded * (batch.fragmentFlops[precision] - (gpu.hardwarePcf ? batch.pcfFlops[precision] : 0))
  return {
    opaquePixels: batch.blend === 'opaque' ? written : 0,
    blendedPixels: batch.blend === 'opaque' ? 0 : written,
    bilinearSamples: share * total(batch.fetches, (fetch) => bilinearSamples(fetch, batch, gpu)),
    fp32: flops('fp32'),
    fp16: flops('fp16'),
    varyings: shaded * batch.varyingFloats,
  }
}

/** A texel comes from memory the first time, and after that only if the cache has lost it. */
function fetchedBytes({ texels, storage }: FetchWork, share: number): number {
  const spanned = share * texels * bytesPerTexel(storage)
  const whole = storageBytes(storage)
  return spanned - Math.max(0, spanned - whole) * Math.min(1, CACHED_BYTES / whole)
}

function vertexBytes(batch: BatchWork, gpu: Capabilities): number {
  // A tiler writes each shaded vertex out, and reads it back when its tile's turn comes.
  const parked = gpu.tiling ? 2 * (POSITION_FLOATS + batch.varyingFloats) : 0
  return batch.uniqueVertices * (batch.attributeFloats + parked) * FLOAT_BYTES + batch.vertices * INDEX_BYTES
}

function targetBytes({ target, batches }: PassWork, gpu: Capabilities): number {
  const { width, height, colorBytes, depthBytes, loads, storesDepth } = target
  const wholeBytes = width * height * (colorBytes + depthBytes)
  if (gpu.tiling) return (loads ? wholeBytes : 0) + width * height * (colorBytes + (storesDepth ? depthBytes : 0))
  // With no tile to hold them, the clear and every layer go to memory, and tests and blends read it first.
  const layerBytes = ({ fragments, blend }: BatchWork): number =>
    fragments * (colorBytes * (blend === 'opaque' ? 1 : 2) + depthBytes * 2)
  return wholeBytes + total(batches, layerBytes)
}

export function passLoad(pass: PassWork, gpu: Capabilities): PassLoad {
  const { batches } = pass
  const texelBytes = (batch: BatchWork): number =>
    total(batch.fetches, (fetch) => fetchedBytes(fetch, shadedShare(batch, gpu)))
  return {
    geometry: {
      triangles: total(batches, ({ vertices }) => vertices / 3),
      fp32: total(batches, ({ uniqueVertices, vertexFlops }) => uniqueVertices * vertexFlops.fp32),
      fp16: total(batches, ({ uniqueVertices, vertexFlops }) => uniqueVertices * vertexFlops.fp16),
      bytes: total(batches, (batch) => vertexBytes(batch, gpu)),
    },
    batches: batches.map((batch) => shadingLoad(batch, pass, gpu)),
    bytes: targetBytes(pass, gpu) + total(batches, texelBytes),
  }
}
