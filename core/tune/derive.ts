/** A frame's work, told from the count of one that differs only in its maps' sizes, its filter or its formats. */
import { withTaps } from '../cost/advice.ts'
import { scaledPass } from '../cost/screen.ts'
import type { Work } from '../cost/support.ts'
import { storagesOf } from '../render/memory.ts'
import type { Pass } from '../render/pass.ts'
import type { FetchWork, PassWork } from '../render/work.ts'
import type { Size } from '../scene/image.ts'

export const DERIVABLE = [
  'quality.mapSize',
  'quality.localMapSize',
  'quality.resolution',
  'quality.taps',
  'texture.format',
  'baked.size',
  'mixed.maskSize',
]

function areaRatio(to: Size, from: Size): number {
  return (to.width * to.height) / (from.width * from.height)
}

/** `tapRatio` is the frame's filter taps over the counted one's. Null where the two frames are not alike after all. */
export function derivedWork(counted: Work, frame: Pass[], tapRatio: number): Work | null {
  const [planned, storages] = [frame.filter(({ once }) => !once), storagesOf(frame)]
  if (planned.length !== counted.passes.length || storages.length !== counted.storages.length) return null
  const refetched = (fetch: FetchWork): FetchWork => {
    const storage = storages[counted.storages.indexOf(fetch.storage)] ?? fetch.storage
    const texels = Math.min(fetch.texels * areaRatio(storage, fetch.storage), Math.max(fetch.texels, fetch.samples))
    return { ...fetch, storage, texels }
  }
  const passes = counted.passes.map(withTaps(tapRatio)).map((pass, i): PassWork => {
    const resized = scaledPass(pass, Math.sqrt(areaRatio(planned[i].target, pass.target)))
    return {
      ...resized,
      batches: resized.batches.map((batch) => ({ ...batch, fetches: batch.fetches.map(refetched) })),
    }
  })
  return { ...counted, passes, storages }
}
