/** What a frame was counted to do. The cost model reads nothing else. */
import type { Size } from '../base/image.ts'
import type { Material, Storage } from './pass.ts'

/** Totals. Fragments are those that pass the depth test in drawing order; a quad is six vertices. */
export interface Counts {
  drawCalls: number
  vertices: number
  fragments: number
  textureSamples: number
}

/** One sampler's fetches in the fragment shader. */
export interface FetchWork {
  storage: Storage
  /** A lookup takes one texel, unfiltered. */
  nearest: boolean
  samples: number
  /** Those of `samples` that blended two mip levels. */
  trilinearSamples: number
  /** Texels that the fragments span at the levels sampled. Taps of one fragment overlap, so its widest counts. */
  texels: number
}

/** Arithmetic in floating-point operations, a multiply-add being two. A lone operation takes the same slot, so is too. */
export interface Flops {
  fp32: number
  fp16: number
}

/** What one run of a program does, read from its source. */
export interface ProgramWork {
  vertexFlops: Flops
  fragmentFlops: Flops
  /** The part of `fragmentFlops` that filters depth comparisons, which hardware PCF does for nothing. */
  pcfFlops: Flops
  /** Fetches for each tap of a hardware shadow sampler, where the shader filters comparisons itself. Else 1. */
  fetchesPerPcfTap: number
  attributeFloats: number
  /** Those that the fragment shader reads. One of 16 bits counts as a half. */
  varyingFloats: number
  /** The fragment shader may discard, which defeats hidden-surface removal. */
  discards?: boolean
}

/** All the draws of a pass that share a program and its blend and depth state. */
export interface BatchWork extends Counts, ProgramWork {
  program: string
  /** The lights that it is drawn for. */
  lights: string[]
  blend: Material['blend']
  writesDepth: boolean
  cullsFaces: boolean
  /** Fragments that are discarded, or blended and wholly transparent. Some GPUs never write those. */
  blankFragments: number
  /** Shader runs, once each 2×2 quad that a triangle touches is shaded whole. */
  lanes: number
  /** What perfect hidden-surface removal would shade: the pixels that an opaque batch ends up owning, else `fragments`. */
  visiblePixels: number
  /** Vertices once those shared by several triangles of a draw are counted once. */
  uniqueVertices: number
  fetches: FetchWork[]
}

export interface PassWork extends Counts {
  name: string
  target: Size & {
    /** Bytes a pixel, 0 where the attachment is absent. */
    colorBytes: number
    depthBytes: number
    /** The pass starts from what the target holds, and not from a clear. */
    loads: boolean
    /** A later pass samples the depth, so it leaves the tile. */
    storesDepth: boolean
  }
  /** Pixels touched at least once. */
  coveredPixels: number
  /** Draws that follow a draw of another material. */
  materialChanges: number
  batches: BatchWork[]
}

export function sumCounts(parts: Counts[]): Counts {
  const total = (key: keyof Counts): number => parts.reduce((sum, part) => sum + part[key], 0)
  return {
    drawCalls: total('drawCalls'),
    vertices: total('vertices'),
    fragments: total('fragments'),
    textureSamples: total('textureSamples'),
  }
}
