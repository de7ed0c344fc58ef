/** The counted frame as a game would draw it at another render scale, or with MSAA. */
import type { BatchWork, PassWork } from '../frame/work.ts'
import type { Conditions } from '../params/conditions.ts'

/** With MSAA a triangle shades each pixel that it touches, not only those whose middle it covers. An estimate. */
const IDLE_LANES_WOKEN = { 1: 0, 2: 0.5, 4: 0.75 }

/** Area goes with the square of the scale, but the idle lanes lie along edges. */
function scaledBatch(batch: BatchWork, scale: number, woken = 0): BatchWork {
  const area = scale ** 2
  const idle = (batch.lanes - batch.fragments) * scale
  const fragments = batch.fragments * area + idle * woken
  const growth = batch.fragments > 0 ? fragments / batch.fragments : 0
  return {
    ...batch,
    fragments,
    lanes: fragments + idle,
    blankFragments: batch.blankFragments * growth,
    visiblePixels: batch.visiblePixels * growth,
    fetches: batch.fetches.map((fetch) => ({
      ...fetch,
      samples: fetch.samples * growth,
      trilinearSamples: fetch.trilinearSamples * growth,
      // Without mip levels a smaller picture still spans the same texels, and a larger one finds no more of them.
      texels: fetch.texels * (fetch.storage.mipmaps ? Math.min(1, area) : 1),
    })),
  }
}

export function scaledPass(pass: PassWork, scale: number, woken = 0): PassWork {
  const { width, height } = pass.target
  return {
    ...pass,
    target: { ...pass.target, width: Math.round(width * scale), height: Math.round(height * scale) },
    batches: pass.batches.map((batch) => scaledBatch(batch, scale, woken)),
  }
}

/** One bilinear lookup for each pixel of the screen. */
function stretchPass(from: PassWork['target'], to: PassWork['target']): PassWork {
  const pixels = to.width * to.height
  const counts = { drawCalls: 1, vertices: 3, fragments: pixels, textureSamples: pixels }
  const free = { fp32: 0, fp16: 0 }
  const storage = { width: from.width, height: from.height, format: 'rgba8', hasAlpha: true, mipmaps: false } as const
  const batch: BatchWork = {
    ...counts,
    program: 'stretch',
    lights: [],
    blend: 'opaque',
    writesDepth: false,
    cullsFaces: false,
    lanes: pixels,
    blankFragments: 0,
    visiblePixels: pixels,
    uniqueVertices: 3,
    fetches: [{ storage, nearest: false, samples: pixels, trilinearSamples: 0, texels: from.width * from.height }],
    vertexFlops: free,
    fragmentFlops: free,
    pcfFlops: free,
    fetchesPerPcfTap: 1,
    attributeFloats: 2,
    varyingFloats: 2,
  }
  return {
    name: 'stretch',
    ...counts,
    target: { ...to, depthBytes: 0 },
    coveredPixels: pixels,
    materialChanges: 0,
    batches: [batch],
  }
}

/** Each pass with its MSAA samples. Only passes with colour are the screen's; a shadow map keeps its size. */
export function asDrawn(passes: PassWork[], { renderScale, msaa }: Conditions): { pass: PassWork; msaa: number }[] {
  return passes.flatMap((pass) => {
    if (pass.target.colorBytes === 0 || (renderScale === 1 && msaa === 1)) return [{ pass, msaa: 1 }]
    const scaled = scaledPass(pass, renderScale, IDLE_LANES_WOKEN[msaa])
    const stretched = renderScale === 1 ? [] : [{ pass: stretchPass(scaled.target, pass.target), msaa: 1 }]
    return [{ pass: scaled, msaa }, ...stretched]
  })
}
