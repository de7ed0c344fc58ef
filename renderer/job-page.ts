/** The hidden page in which a command's comparison runs. */
import { failureOf, type JobMessage } from '../core/api/messages.ts'
import type { Image } from '../core/scene/image.ts'
import { get, post, withPixels } from './api.ts'
import { Executor } from './gl/executor.ts'
import { runJob } from './run-job.ts'

/** A canvas loses colour only under alpha, and a screen shows no alpha. */
async function opaquePng({ width, height, data }: Image): Promise<ArrayBuffer> {
  const pixels = new Uint8ClampedArray(data)
  for (let alpha = 3; alpha < pixels.length; alpha += 4) pixels[alpha] = 255
  const canvas = new OffscreenCanvas(width, height)
  canvas.getContext('2d', { willReadFrequently: true })!.putImageData(new ImageData(pixels, width, height), 0, 0)
  return (await canvas.convertToBlob()).arrayBuffer()
}

async function main(): Promise<void> {
  const asked = get<JobMessage>('job').then(async (job) => ({ ...job, project: await withPixels(job.project) }))
  const executor = new Executor(document.createElement('canvas'))
  const { project, timing, pictures: wantsPictures } = await asked
  const pictures = new Map<string, Image>()
  const onPicture = wantsPictures
    ? (technique: string, picture: Image) => void pictures.set(technique, picture)
    : undefined
  const run = await runJob(
    executor,
    { project, timing, onPicture },
    new AbortController().signal,
    ({ stage, fraction }) => {
      void post('job/progress', { stage, fraction })
    },
  )
  // Encoded last, so that nothing else runs while frames are timed.
  await Promise.all(
    [...pictures].map(async ([technique, picture]) => post(`job/pictures/${technique}`, await opaquePng(picture))),
  )
  await post('job/run', run)
}

main().catch((error: unknown) => post('job/failure', failureOf(error)))
